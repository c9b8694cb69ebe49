use serde_json::json;

use super::server::Server;

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let with = |name, value: &str| server.agent.get(server.url("api/v1/about")).header(name, value).call().unwrap();
    for host in ["other.example", "localhost.other.example:80", "192.0.2.1:8892", "other.example@localhost"] {
        server.refuses(with("host", host), 403, &format!("the Host {host:?}"));
    }
    for origin in ["http://other.example", "null", "http://127.0.0.1:1", &format!("https://{}", server.authority())] {
        server.refuses(with("origin", origin), 403, &format!("the Origin {origin:?}"));
    }
    for host in ["localhost:9", "LOCALHOST", "[::1]:8892"] {
        assert_eq!(with("host", host).status(), 200, "{host}");
    }
    assert_eq!(with("origin", &format!("http://{}", server.authority())).status(), 200);
}

#[test]
fn with_host_it_answers_to_any_ip_address_and_to_the_names_given() {
    let server = Server::start("--host 127.0.0.1 --host Teacher.example");
    let addressed = |host| server.agent.get(&server.address).header("host", host).call().unwrap();
    for host in ["192.0.2.1:8892", "[2001:db8::1]", "teacher.example:8892", "localhost"] {
        assert_eq!(addressed(host).status(), 200, "{host}");
    }
    server.refuses(addressed("other.example"), 403, "--host adds a name");
}

#[test]
fn every_reply_has_a_content_security_policy_and_only_the_page_is_served() {
    let server = Server::start("");
    for path in ["", "src/main.js", "api/v1/about", "nothing"] {
        let response = server.agent.get(server.url(path)).call().unwrap();
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';") && !policy.contains("unsafe"), "{path}");
    }
    for path in ["Cargo.toml", "../Cargo.toml", "package.json", "api/v2/about", "api/v1/nothing"] {
        server.refuses(server.agent.get(server.url(path)).call().unwrap(), 404, "there is nothing at");
    }
    server.refuses(server.agent.get(server.url("api/v1/count")).call().unwrap(), 405, "does not take GET");
}

#[test]
fn a_bad_body_is_refused() {
    let server = Server::start("");
    server.refuses(server.post("read", json!({ "text": ".".repeat(1 << 20) })), 413, "over 256 KiB");
    for body in ["", "{", "<b>", r#"{"board":{"n":8}} 1"#] {
        server.refuses(server.post("count", body), 400, "not JSON");
    }
    server.refuses(server.post("count", format!(r#"{{"board":{{"n":{}"#, "[".repeat(100_000))), 400, "recursion limit");
    server.refuses(server.post("count", "{}"), 400, "missing field `board`");
    server.refuses(server.post("count", json!({ "board": { "n": 8 }, "uniq": true })), 400, "unknown field `uniq`");
    server.refuses(
        server.post("count", json!({ "board": { "n": 4, "queens": [[5, 1]] } })),
        400,
        "the board can't be read",
    );
    server.refuses(
        server.post("count", json!({ "board": { "n": 4, "queens": [[0, 1]] } })),
        400,
        "the board can't be read",
    );
}

#[test]
fn a_request_past_a_limit_is_refused() {
    let server = Server::start("");
    for n in [0, 65, u64::MAX] {
        let (board, cause) = (json!({ "n": n }), format!("a size from 1 to 64, and this board's is {n}"));
        for route in ["check", "hint", "remaining", "count"] {
            server.refuses(server.post(route, json!({ "board": board })), 400, &cause);
        }
        server.refuses(server.post("puzzle", json!({ "n": n, "difficulty": "easy" })), 422, &cause);
        server.refuses(server.post("read", json!({ "text": board.to_string() })), 422, &cause);
    }

    let run = |algorithm, options| json!({ "algorithm": algorithm, "options": options, "board": { "n": 8 } });
    let wirth = run("wirth", json!({}));
    let race = |name, sizes, seconds| json!({ "algorithms": [name], "sizes": sizes, "seconds": seconds });
    for (route, request, cause) in [
        ("steps", json!({ "run": wirth, "from": 0, "count": 1 }), "from must be from 1 to 100000000"),
        ("steps", json!({ "run": wirth, "from": 1, "count": 2001 }), "count must be from 1 to 2000"),
        ("survey", json!({ "run": wirth, "limit": u64::MAX }), "limit must be"),
        ("survey", json!({ "run": run("worth", json!({})), "limit": 1 }), "did you mean wirth"),
        ("survey", json!({ "run": run("exact", json!({})), "limit": 1 }), "no steps to trace"),
        ("survey", json!({ "run": run("genetic", json!({ "population": "201" })), "limit": 1 }), "from 1 to 200"),
        ("solutions", json!({ "board": { "n": 8 }, "from": 1, "count": 101 }), "count must be from 1 to 100"),
        ("puzzle", json!({ "n": 3, "difficulty": "easy" }), "3"),
        ("write", json!({ "board": { "n": 8 }, "format": "gif" }), "no format is called \"gif\""),
        ("compare", race("wirth", vec![100_001], 1.0), "a size must be from 1 to 100000"),
        ("compare", race("wirth", vec![8; 65], 1.0), "the number of sizes"),
        ("compare", race("wirth", vec![8], 11.0), "seconds must be"),
        ("compare", race("wirth", vec![8], -1.0), "seconds must be"),
        ("compare", race("exact", vec![8], 1.0), "not one of the classic"),
    ] {
        server.refuses(server.post(route, request), 422, cause);
    }
}

/// User and system time so far, in clock ticks.
#[cfg(target_os = "linux")]
fn ticks(server: &Server) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

#[cfg(target_os = "linux")]
#[test]
fn others_are_served_during_long_work_and_it_stops_when_its_client_goes() {
    use std::io::{BufRead, BufReader};

    let server = Server::start("");
    let race = json!({ "algorithms": ["naive-blind"], "sizes": (4..40).collect::<Vec<_>>(), "seconds": 10 });
    let clients = [("compare", race), ("count", json!({ "board": { "n": 26 } }))].map(|(route, request)| {
        let asking = server.agent.post(server.url(&format!("api/v1/{route}"))).header("accept", "application/x-ndjson");
        let mut lines = BufReader::new(asking.send(request.to_string()).unwrap().into_body().into_reader()).lines();
        (lines.next().unwrap().unwrap(), lines)
    });
    assert!(clients[0].0.contains(r#""status":"solved""#) && clients[1].0.starts_with(r#"{"progress":"#));
    assert_eq!(server.ask("check", json!({ "board": { "n": 6 } }))["solutions"], "4");

    drop(clients);
    // Left to itself, the race would go on for minutes and the count for 20 s.
    let is_idle = |_| {
        let before = ticks(&server);
        std::thread::sleep(std::time::Duration::from_millis(500));
        ticks(&server) == before
    };
    assert!((0..20).any(is_idle));
}
