use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use ureq::Agent;

use crate::run::command;

/// The program, serving on loopback until this is dropped.
pub struct Server {
    pub child: Child,
    /// As printed.
    pub address: String,
    pub agent: Agent,
}

pub type Response = ureq::http::Response<ureq::Body>;

impl Server {
    pub fn start(arguments: &str) -> Self {
        Self::of(command(&format!("gui --no-open --port 0 {arguments}")))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
        let config = Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(std::time::Duration::from_secs(60))).build().into();
        Self { child, address, agent }
    }

    pub fn authority(&self) -> &str {
        self.address.split('/').nth(2).unwrap()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.authority())
    }

    pub fn post(&self, route: &str, body: impl ToString) -> Response {
        self.agent.post(self.url(&format!("api/v1/{route}"))).send(body.to_string()).unwrap()
    }

    #[track_caller]
    pub fn lines(&self, route: &str, request: Value) -> Vec<Value> {
        let mut response = self.post(route, request);
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), 200, "{text}");
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn ask(&self, route: &str, request: Value) -> Value {
        let [answer] = self.lines(route, request).try_into().unwrap();
        answer
    }

    /// This status, with this in the message; and the next request is served.
    #[track_caller]
    pub fn refuses(&self, mut response: Response, status: u16, cause: &str) {
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), status, "{text}");
        let reply: Value = serde_json::from_str(&text).unwrap();
        assert!(reply["error"].as_str().unwrap().contains(cause), "{text} does not name {cause:?}");
        assert_eq!(self.ask("count", serde_json::json!({ "board": { "n": 8 } }))["solutions"], "92");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
