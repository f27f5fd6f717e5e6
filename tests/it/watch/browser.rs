//! The page in headless Chromium, which is driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fray::model::dnd5e::Dnd5e;
use serde_json::{Value, json};

use super::FIGHT;
use crate::support::phone::parts;
use crate::support::{Folder, Table};

/// Killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Browser {
    program: Running,
    session: Value,
    _profile: Folder,
}

impl Browser {
    fn open(link: &str) -> Self {
        let (profile, mut command) = (Folder::new(), Command::new("sh"));
        // Chromium speaks on descriptors 3 and 4.
        command.args([
            "-c",
            r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#,
            "sh",
            "--remote-debugging-pipe",
        ]);
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--no-proxy-server",
        ]);
        command.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .env("HOME", profile.path());
        // It will not start as root with its sandbox on.
        command.args((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let program = Running(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let mut browser = Self {
            program,
            session: Value::Null,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({"url": link}))["targetId"].take();
        browser.session = browser.call(
            "Target.attachToTarget",
            json!({"targetId": target, "flatten": true}),
        )["sessionId"]
            .take();
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({"id": 1, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        let Running(program) = &mut self.program;
        program
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{message}\0").as_bytes())
            .unwrap();
        let messages = BufReader::with_capacity(1, program.stdout.as_mut().unwrap()).split(0);
        let mut messages =
            messages.map(|bytes| serde_json::from_slice::<Value>(&bytes.unwrap()).unwrap());
        messages
            .find(|message| message["id"] == 1)
            .expect("Chromium ended; is it installed?")["result"]
            .take()
    }

    fn value(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression}))["result"]["value"].take()
    }

    /// Waits until the words of an element are as wanted.
    #[track_caller]
    fn expect(&mut self, selector: &str, holds: impl Fn(&str) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self
            .value(&format!(
                "document.querySelector('{selector}')?.textContent"
            ))
            .as_str()
            .is_some_and(&holds)
        {
            assert!(
                Instant::now() < deadline,
                "{selector} is not as wanted in: {}",
                self.value("document.body.innerText")
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

fn serve(folder: &Folder, address: &str) -> (Running, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fray"));
    command
        .arg("--saves")
        .arg(folder.path())
        .args(["watch", "game", "--web", address]);
    let mut server = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let link = BufReader::new(server.0.stdout.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    (server, link)
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn chromium_follows_a_turn_a_card_and_a_reconnection() {
    const MARKUP: &str = "<img src=x onerror=document.title=1>";
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let (server, link) = serve(&table.folder, "127.0.0.1:0");
    let mut browser = Browser::open(&link);
    browser.expect("#turn", |words| words == "Aria");
    browser.value("window.neverReloaded = true");

    table.run(&[&format!("set Ogre public-name=\"{MARKUP}\""), "next"]);
    browser.expect("[aria-current] .name", |words| words == MARKUP);
    table.run(&["damage Aria 20"]);
    browser.expect("#owed", |words| words == "Aria to roll: Resolve save");
    table.run(&["4", "53"]);
    browser.expect("#card h2", |words| words == "Masochistic");

    drop(server);
    browser.expect("#stale", |words| words.starts_with("Not up to date"));
    table.run(&["next"]);
    let _server = serve(&table.folder, parts(&link).0);
    browser.expect("#turn", |words| words == "Bram");
    browser.expect("#stale", str::is_empty);
    assert_eq!(
        browser.value("[document.title, document.images.length, window.neverReloaded].join()"),
        "Fray,0,true"
    );
}
