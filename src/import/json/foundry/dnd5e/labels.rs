//! The phrases that Foundry makes of an activity's range, area, targets and duration.

use super::activity::Activity;
use crate::import::value::{text, whole};

/// `None` for a label that is unknown, or whose figures are missing.
pub fn label(activity: Activity, path: &str) -> Option<String> {
    match path {
        "labels.description.affects" => Some(affected(activity)),
        "labels.description.range" | "labels.range" => range(activity),
        "labels.description.template" => area(activity),
        "labels.duration" => duration(activity),
        _ => None,
    }
}

/// `one creature`, or `each creature` for an area.
pub fn affected(activity: Activity) -> String {
    let affects = &activity.data["target"]["affects"];
    let kind = Some(text(&affects["type"])).filter(|kind| !kind.is_empty());
    let kind = kind.unwrap_or("creature".into());
    match &*text(&affects["count"]) {
        "" => format!("each {kind}"),
        "1" => format!("one {kind}"),
        count => format!("up to {count} {kind}s"),
    }
}

/// `120 feet`.
fn range(activity: Activity) -> Option<String> {
    let range = activity.aim("range");
    let feet = whole(&range["value"]).filter(|_| range["units"] == "ft")?;
    Some(format!("{feet} feet"))
}

/// `60-foot cone`.
fn area(activity: Activity) -> Option<String> {
    let template = &activity.aim("target")["template"];
    let feet = whole(&template["size"]).filter(|_| template["units"] == "ft")?;
    match &*text(&template["type"]) {
        shape @ ("cone" | "cube" | "square" | "line") => Some(format!("{feet}-foot {shape}")),
        shape @ ("sphere" | "cylinder" | "circle") => Some(format!("{feet}-foot-radius {shape}")),
        "radius" => Some(format!("{feet}-foot emanation")),
        _ => None,
    }
}

/// `1 minute`.
fn duration(activity: Activity) -> Option<String> {
    let duration = activity.aim("duration");
    let unit = text(&duration["units"]);
    let is_time = matches!(&*unit, "turn" | "round" | "minute" | "hour" | "day");
    match whole(&duration["value"]).filter(|_| is_time)? {
        1 => Some(format!("1 {unit}")),
        count => Some(format!("{count} {unit}s")),
    }
}
