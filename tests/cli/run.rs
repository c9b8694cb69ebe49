use std::path::Path;
use std::process::Command;

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The program, with arguments as a shell would split them.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(shlex::split(arguments).unwrap()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn queens(arguments: &str) -> Ran {
    with_input(arguments, "")
}

pub fn with_input(arguments: &str, input: &str) -> Ran {
    finish(command(arguments), input)
}

pub fn in_folder(folder: &Path, arguments: &str) -> Ran {
    let mut command = command(arguments);
    command.current_dir(folder);
    finish(command, "")
}

pub fn finish(command: Command, input: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(input).timeout(std::time::Duration::from_secs(120)).output().unwrap().into()
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("it was killed"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    /// Success, with this output and nothing on standard error.
    #[track_caller]
    pub fn prints(&self, stdout: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (0, stdout, ""));
    }

    /// This status, with nothing on standard output and this in the message.
    #[track_caller]
    pub fn fails(&self, status: i32, cause: &str) {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{}", self.stderr);
        assert!(self.stderr.contains(cause), "{:?} does not name {cause:?}", self.stderr);
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.stdout.lines().count(), 1);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
