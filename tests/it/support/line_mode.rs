use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// `fray run`, with its input kept open. It ends when that is dropped.
pub struct LineMode {
    program: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl LineMode {
    /// In the campaign that a [`super::Table`] makes.
    pub fn start(saves: &Path) -> Self {
        Self::start_in(saves, "game")
    }

    pub fn start_in(saves: &Path, campaign: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fray"));
        command
            .arg("--saves")
            .arg(saves)
            .args(["--seed", "7", "run", campaign]);
        let mut program = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(program.stdout.take().unwrap()).lines();
        Self { program, output }
    }

    pub fn send(&mut self, line: &str) -> &mut Self {
        writeln!(self.program.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    /// The next line of output that has these words.
    pub fn expect(&mut self, words: &str) -> String {
        let mut lines = (&mut self.output).map(Result::unwrap);
        lines.find(|line| line.contains(words)).expect(words)
    }
}

impl Drop for LineMode {
    fn drop(&mut self) {
        drop(self.program.stdin.take());
        self.program.wait().unwrap();
    }
}
