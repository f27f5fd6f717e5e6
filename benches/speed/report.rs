use std::time::Duration;

/// Prints the median and the 99th percentile, and whether the latter is within the target.
pub fn latency(name: &str, mut samples: Vec<Duration>, target: Duration) {
    samples.sort();
    let percentile = |rank: usize| samples[(samples.len() * rank).div_ceil(100) - 1];
    let (median, p99) = (percentile(50), percentile(99));
    let verdict = if p99 <= target { "within" } else { "OVER" };
    println!("{name:<32} median {median:>8.2?}   p99 {p99:>8.2?}   {verdict} {target:?}   ({} samples)", samples.len());
}
