//! The example campaigns, embedded so that an installed program has them too.

use crate::model::System;

pub struct Example {
    pub name: &'static str,
    pub system: System,
    pub about: &'static str,
    pub text: &'static str,
}

pub const EXAMPLES: [Example; 2] = [
    Example {
        name: "ashen-vale",
        system: System::Dnd5e,
        about: "an ambush, one blow from a Resolve save",
        text: include_str!("../../saves/examples/ashen-vale.ron"),
    },
    Example {
        name: "winter-road",
        system: System::L5r,
        about: "a skirmish, one blow from a critical strike",
        text: include_str!("../../saves/examples/winter-road.ron"),
    },
];
