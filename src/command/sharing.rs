//! `watch` and `seat`: where the players' page is served, and who can answer from it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use super::{Args, Commands, FileCommand, Order, Reading};
use crate::model::CreatureId;
use crate::words::{Refusal, refuse};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sharing {
    /// With no address: wherever it is being served, else on this computer alone.
    On(Option<Address>),
    /// Changes the link, so that the old one stops working.
    New,
    Off,
    Seats(Vec<CreatureId>, SeatChange),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatChange {
    /// A seat that there is already keeps its link.
    Give,
    Renew,
    TakeAway,
}

/// Where to listen. Names are never looked up, so nothing but the GM decides who can reach the
/// page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Address {
    /// `None` for this computer's address on the local network.
    pub host: Option<IpAddr>,
    /// `None` for the usual one, or any if that is taken.
    pub port: Option<u16>,
}

impl Address {
    pub const LOOPBACK: Self = Self {
        host: Some(IpAddr::V4(Ipv4Addr::LOCALHOST)),
        port: None,
    };
}

impl FromStr for Address {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let lower = typed.trim().to_lowercase();
        let (host, port) = match lower.rsplit_once(':') {
            _ if lower.bytes().all(|byte| byte.is_ascii_digit()) => ("", Some(&*lower)),
            Some((host, port)) if !host.contains(':') => (host, Some(port)),
            _ => (&*lower, None),
        };
        match (
            host,
            host.parse(),
            port.map(str::parse).transpose(),
            lower.parse::<SocketAddr>(),
        ) {
            (.., Ok(whole)) => Ok(Self {
                host: Some(whole.ip()),
                port: Some(whole.port()),
            }),
            (_, Ok(host), Ok(port), _) => Ok(Self {
                host: Some(host),
                port,
            }),
            ("" | "localhost", _, Ok(port), _) => Ok(Self {
                port,
                ..Self::LOOPBACK
            }),
            ("lan", _, Ok(port), _) => Ok(Self { host: None, port }),
            _ => refuse!(
                "\"{typed}\" is no address: give lan, a port up to 65535, or the like of 192.168.1.20:8080"
            ),
        }
    }
}

pub(super) fn watch<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let sharing = match &*args.rest().to_lowercase() {
        "" | "on" => Sharing::On(None),
        "off" | "stop" => Sharing::Off,
        "new" => Sharing::New,
        address => Sharing::On(Some(address.parse()?)),
    };
    Ok(Order::FileCommand(FileCommand::Share(sharing)))
}

pub(super) fn seat<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let changes = [("new", SeatChange::Renew), ("off", SeatChange::TakeAway)];
    let mut named = changes
        .into_iter()
        .filter(|(word, _)| args.take_last(|last| last.is(word)).is_some());
    let change = named.next().map_or(SeatChange::Give, |(_, change)| change);
    let who = args.who()?;
    let roster = &args.context.campaign.roster;
    let mut creatures = who.iter().filter_map(|&id| roster.get(id));
    if let Some(other) = creatures.find(|creature| !creature.is_pc()) {
        refuse!("{} is no player character, so it has no seat", other.name);
    }
    Ok(Order::FileCommand(FileCommand::Share(Sharing::Seats(
        who, change,
    ))))
}

/// Whether a line is a `watch` or a `seat`. At a question, those are taken if they are no answer.
pub fn is_about_sharing(line: &str) -> bool {
    let verb = line.split_whitespace().next().unwrap_or_default();
    ["watch", "seat"]
        .iter()
        .any(|each| each.eq_ignore_ascii_case(verb))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_address_leaves_loopback() {
        let read = |typed: &str| {
            typed
                .parse()
                .ok()
                .map(|Address { host, port }| (host.map(|ip| ip.to_string()), port))
        };
        for typed in ["8080", ":8080", "LocalHost:8080", "127.0.0.1:8080"] {
            assert_eq!(
                read(typed),
                Some((Some("127.0.0.1".into()), Some(8080))),
                "{typed}"
            );
        }
        assert_eq!(read("[::1]:80"), Some((Some("::1".into()), Some(80))));
        assert_eq!(read("::1"), Some((Some("::1".into()), None)));
        assert_eq!(read("lan:80"), Some((None, Some(80))));
        assert_eq!(
            ["", "table.example:80", "70000", "lan:"].map(read),
            [None, None, None, None]
        );
    }
}
