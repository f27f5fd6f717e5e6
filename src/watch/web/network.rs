//! Which address and port the page is served on.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::Range;

use crate::command::Address;
use crate::words::Refusal;

/// The first is FRAY on a phone's keypad. They are tried in order, so that after a restart open
/// pages find the same one.
const USUAL_PORTS: Range<u16> = 3729..3749;

/// How the adapters of virtual machines, containers and tunnels are named, in lower case.
const VIRTUAL_ADAPTERS: [&str; 13] = [
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
];

/// This computer's addresses on private networks, the likeliest to reach a phone first.
pub(super) fn local_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
    let named = interfaces
        .filter(if_addrs::Interface::is_oper_up)
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) => Some((interface.name, ip)),
            IpAddr::V6(_) => None,
        });
    ranked(named.collect())
}

fn ranked(mut adapters: Vec<(String, Ipv4Addr)>) -> Vec<Ipv4Addr> {
    adapters.retain(|(_, ip)| ip.is_private());
    adapters.sort_by_key(|(name, ip)| {
        let name = name.to_lowercase();
        let is_virtual = VIRTUAL_ADAPTERS.iter().any(|start| name.starts_with(start));
        let [first, .., last] = ip.octets();
        // On the Wi-Fi the router has the first address. Windows may call a virtual adapter
        // `Ethernet 2`, but there this computer has it.
        let is_the_router = last == 1;
        let how_homely = [192, 10, 172].iter().position(|&each| each == first);
        (is_virtual, is_the_router, how_homely, *ip)
    });
    adapters.into_iter().map(|(_, ip)| ip).collect()
}

pub(super) fn listen(Address { host, port }: Address) -> Result<TcpListener, Refusal> {
    let host = host.or_else(|| local_addresses().first().copied().map(IpAddr::V4));
    let host = host.ok_or_else(|| {
        Refusal::new("this computer is on no private network; join one, or name an address")
    })?;
    const ANY_PORT: u16 = 0;
    let ports = port.map_or_else(
        || USUAL_PORTS.chain([ANY_PORT]).collect(),
        |port| vec![port],
    );
    let tries: Vec<_> = ports
        .into_iter()
        .map(|port| SocketAddr::new(host, port))
        .collect();
    TcpListener::bind(&tries[..]).map_err(|why| {
        let wanted = SocketAddr::new(host, port.unwrap_or(USUAL_PORTS.start));
        Refusal::new(format!("cannot listen on {wanted}: {why}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wifi_comes_before_a_virtual_adapter() {
        let first = |adapters: &[(&str, &str)]| {
            let read = |(name, ip): &(&str, &str)| (name.to_string(), ip.parse().unwrap());
            ranked(adapters.iter().map(read).collect())[0].to_string()
        };
        for virtual_one in [
            ("vboxnet0", "192.168.56.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("vEthernet (WSL)", "192.168.0.33"),
            ("tun0", "10.0.0.2"),
        ] {
            for wifi in ["192.168.178.20", "10.0.0.7", "172.20.10.2"] {
                assert_eq!(first(&[virtual_one, ("wlan0", wifi)]), wifi);
            }
        }
        assert_eq!(
            first(&[("eth0", "8.8.4.4"), ("wlan0", "10.42.0.1")]),
            "10.42.0.1"
        );
    }
}
