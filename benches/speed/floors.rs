//! Fray beside the floors, and beside itself as a campaign grows. Rivals take turns, so that noise falls on both.

use std::fs;
use std::time::Duration;

use crate::campaign::{Campaign, HP, blow};
use crate::pty::Pty;
use crate::stopwatch::{first_frame, start, timed};
use crate::{bare, report};

const SAMPLES: u32 = 300;

/// The median of each of the times that `sample` gives. It is told the HP that a blow would leave.
pub fn medians<const N: usize>(mut sample: impl FnMut(u32) -> [Duration; N]) -> [Duration; N] {
    let samples: Vec<_> = (HP - SAMPLES..HP).rev().map(&mut sample).collect();
    std::array::from_fn(|place| report::median(samples.iter().map(|times| times[place]).collect()))
}

pub fn run() {
    against_the_bare_program();
    as_the_history_grows();
    as_the_roster_grows();
    #[cfg(target_os = "linux")]
    at_rest();
}

fn against_the_bare_program() {
    let (campaign, program) = (Campaign::new(20, 100), bare::program());
    let open_bare = || first_frame(|| Pty::run(&program, campaign.path(), &[], &[]));
    let [own_start, bare_start] = medians(|_| [start(|| campaign.open()), start(open_bare)]);
    report::ratio("start, 20 creatures", own_start, bare_start, 1.5);

    let (mut fray, mut bare) = (campaign.open().1, open_bare().1);
    let read = |name: &str| fs::read(campaign.path().join(name)).unwrap();
    let (snapshot, history) = (read("game.ron"), read("game.history"));
    let line = history
        .split_inclusive(|&byte| byte == b'\n')
        .nth_back(1)
        .unwrap();
    let save = || timed(|| bare::save(campaign.path(), line, &snapshot).unwrap()).0;
    let [key, draw, save] = medians(|hp| [blow(&mut fray, hp), blow(&mut bare, hp), save()]);
    println!(
        "(the bare draw takes {draw:.2?}, and the bare save of {} + {} bytes {save:.2?})",
        line.len(),
        snapshot.len()
    );
    report::ratio("damage key, 20 creatures", key, draw + save, 1.5);
}

fn as_the_history_grows() {
    let campaigns = [Campaign::new(20, 100_000), Campaign::new(20, 100)];
    let [long, short] = medians(|_| {
        campaigns
            .each_ref()
            .map(|campaign| start(|| campaign.open()))
    });
    report::ratio("start after 100,000 steps", long, short, 1.2);
    let [mut old, mut new] = campaigns.each_ref().map(|campaign| campaign.open().1);
    let undo =
        |program: &mut Pty| timed(|| program.press("u").expect(&format!("{HP}/{HP}")).id()).0;
    let [act, act_short, undone, undone_short] = medians(|_| {
        [
            blow(&mut old, HP - 1),
            blow(&mut new, HP - 1),
            undo(&mut old),
            undo(&mut new),
        ]
    });
    report::ratio("act after 100,000 steps", act, act_short, 1.2);
    report::ratio("undo after 100,000 steps", undone, undone_short, 1.2);
}

fn as_the_roster_grows() {
    let campaigns = [Campaign::new(200, 0), Campaign::new(20, 0)];
    let mut programs = campaigns.each_ref().map(|campaign| campaign.open().1);
    let [many, few] = medians(|hp| programs.each_mut().map(|program| blow(program, hp)));
    report::ratio("act among 200 creatures", many, few, 10.0);
}

/// The sum of a figure of `/proc/PID/status`, over the files given. 0 where there is no `/proc`.
pub fn status(files: impl IntoIterator<Item = std::path::PathBuf>, key: &str) -> f64 {
    let texts: String = files
        .into_iter()
        .map(|file| fs::read_to_string(file).unwrap_or_default())
        .collect();
    texts
        .lines()
        .filter(|line| line.contains(key))
        .filter_map(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok())
        .sum()
}

/// What all of a process's threads have used. 0 where there is no `/proc`.
pub fn processor_time(process: u32) -> Duration {
    let tasks = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten();
    let nanoseconds = |task: fs::DirEntry| {
        let figures = fs::read_to_string(task.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<u64>().ok()
    };
    Duration::from_nanos(tasks.flatten().filter_map(nanoseconds).sum())
}

#[cfg(target_os = "linux")]
fn at_rest() {
    let campaign = Campaign::new(20, 100);
    let mut fray = campaign.open().1;
    fray.press("+troll at=1<enter>").expect("Troll (");
    medians(|hp| [blow(&mut fray, hp)]);
    let process = std::path::PathBuf::from(format!("/proc/{}", fray.id()));

    let switches = || {
        status(
            fs::read_dir(process.join("task"))
                .unwrap()
                .map(|task| task.unwrap().path().join("status")),
            "ctxt_switches",
        )
    };
    std::thread::sleep(Duration::from_millis(200));
    let before = switches();
    std::thread::sleep(Duration::from_secs(5));
    report::figure(
        "waiting for a key, 5 s",
        switches() - before,
        "wake-ups",
        0.0,
    );
}
