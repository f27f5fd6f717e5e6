//! Pages in headless Chromium, which is driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Folder;

/// Killed when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A width and a height.
pub type Size = (u32, u32);
pub const UPRIGHT: Size = (390, 750);
pub const SIDEWAYS: Size = (840, 380);
pub const TELEVISION: Size = (1280, 720);

/// One window.
#[derive(Clone)]
pub struct Page(Value);

/// It acts on the page that was last opened or turned to.
pub struct Browser {
    program: Running,
    session: Value,
    _profile: Folder,
}

impl Browser {
    pub fn start() -> Self {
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
        Self {
            program,
            session: Value::Null,
            _profile: profile,
        }
    }

    pub fn open(&mut self, link: &str, size: Size) -> Page {
        self.session = Value::Null;
        let window = json!({"url": "about:blank", "newWindow": true});
        let target = self.call("Target.createTarget", window)["targetId"].take();
        let attach = json!({"targetId": target, "flatten": true});
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        // Each is on a phone of its own, and so none is out of sight.
        self.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        self.resize(size)
            .call("Page.navigate", json!({"url": link}));
        self.expect("#stale", str::is_empty);
        Page(self.session.clone())
    }

    pub fn on(&mut self, Page(session): &Page) -> &mut Self {
        self.session = session.clone();
        self
    }

    pub fn resize(&mut self, (width, height): Size) -> &mut Self {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self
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

    pub fn value(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression}))["result"]["value"].take()
    }

    /// Waits until a script gives a value that is as wanted.
    #[track_caller]
    fn wait_for(&mut self, script: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let value = self.value(script);
            if holds(&value) {
                return value;
            }
            let page = self.value("document.body.innerText");
            assert!(Instant::now() < deadline, "{script} is {value} in: {page}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the words of an element are as wanted.
    #[track_caller]
    pub fn expect(&mut self, selector: &str, holds: impl Fn(&str) -> bool) -> &mut Self {
        let script = format!("document.querySelector('{selector}')?.textContent");
        self.wait_for(&script, |words| words.as_str().is_some_and(&holds));
        self
    }

    #[track_caller]
    pub fn shows(&mut self, selector: &str, words: &str) -> &mut Self {
        self.expect(selector, |shown| shown.contains(words))
    }

    #[track_caller]
    pub fn holds(&mut self, condition: &str) -> &mut Self {
        self.wait_for(condition, |value| *value == true);
        self
    }

    /// Waits until an element is whole in the window, with nothing wider than that.
    #[track_caller]
    pub fn has_in_view(&mut self, selector: &str) -> &mut Self {
        self.holds(&format!(
            "(box => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight)\
            (document.querySelector('{selector}').getBoundingClientRect()) \
            && document.documentElement.scrollWidth <= innerWidth"
        ))
    }

    /// Presses the middle of the first such element with these words, once it is on and uncovered.
    #[track_caller]
    pub fn tap(&mut self, selector: &str, words: &str) -> &mut Self {
        let middle = format!(
            "(() => {{
                const all = [...document.querySelectorAll('{selector}')];
                const found = all.find(it => it.textContent.includes('{words}') && !it.matches(':disabled'));
                found.scrollIntoView({{block: 'center'}});
                const {{x, y, width, height}} = found.getBoundingClientRect();
                const middle = [x + width / 2, y + height / 2];
                return found.contains(document.elementFromPoint(...middle)) && middle.join();
            }})()"
        );
        let middle = self.wait_for(&middle, Value::is_string);
        let (x, y) = middle.as_str().unwrap().split_once(',').unwrap();
        let [x, y] = [x, y].map(|it| it.parse::<f64>().unwrap());
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
        self
    }

    /// Into the field that was last tapped.
    pub fn types(&mut self, text: &str) -> &mut Self {
        self.call("Input.insertText", json!({"text": text}));
        self
    }
}
