use std::time::Duration;

/// Prints the median and the 99th percentile, and whether the latter is within the target.
pub fn latency(name: &str, mut samples: Vec<Duration>, target: Duration) {
    samples.sort();
    let percentile = |rank: usize| samples[(samples.len() * rank).div_ceil(100) - 1];
    let (median, p99) = (percentile(50), percentile(99));
    let verdict = verdict(p99 <= target);
    println!(
        "{name:<32} median {median:>8.2?}   p99 {p99:>8.2?}   {verdict} {target:?}   ({} samples)",
        samples.len()
    );
}

pub fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples[samples.len() / 2]
}

/// Prints a time beside its floor, and whether their ratio is within the target.
pub fn ratio(name: &str, measured: Duration, floor: Duration, target: f64) {
    let ratio = measured.div_duration_f64(floor);
    println!(
        "{name:<32} {measured:>8.2?} against {floor:>8.2?}   {ratio:.2}x   {} {target}x",
        verdict(ratio <= target)
    );
}

pub fn figure(name: &str, measured: f64, unit: &str, target: f64) {
    println!(
        "{name:<32} {measured:>8.2} {unit}   {} {target} {unit}",
        verdict(measured <= target)
    );
}

fn verdict(holds: bool) -> &'static str {
    if holds { "within" } else { "OVER" }
}
