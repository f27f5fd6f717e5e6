//! Where the page is served, and how the players are told.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::command::Address;
use crate::store::PageSecret;
use crate::words::{Refusal, listed};

/// FRAY on a phone's keypad.
const USUAL_PORT: u16 = 3729;

/// This computer's addresses on private networks. Those of home routers come before those of
/// tunnels and containers.
fn local_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs()
        .into_iter()
        .flatten()
        .filter(if_addrs::Interface::is_oper_up);
    let addresses = interfaces.filter_map(|interface| {
        if let IpAddr::V4(ip) = interface.ip() {
            Some(ip)
        } else {
            None
        }
    });
    let mut private: Vec<_> = addresses.filter(Ipv4Addr::is_private).collect();
    private.sort_by_key(|ip| {
        (
            [192, 10, 172]
                .iter()
                .position(|&first| first == ip.octets()[0]),
            *ip,
        )
    });
    private
}

pub(super) fn listen(Address { host, port }: Address) -> Result<TcpListener, Refusal> {
    let host = host.or_else(|| local_addresses().first().copied().map(IpAddr::V4));
    let host = host.ok_or_else(|| {
        Refusal::new("this computer is on no private network; join one, or name an address")
    })?;
    let tries = port
        .map_or([USUAL_PORT, 0], |port| [port; 2])
        .map(|port| SocketAddr::new(host, port));
    TcpListener::bind(&tries[..])
        .map_err(|why| Refusal::new(format!("cannot listen on {}: {why}", tries[0])))
}

pub struct Link {
    pub url: String,
    /// Only this computer can open it.
    pub is_local: bool,
    others: Vec<String>,
    pub(super) listening: SocketAddr,
    pub(super) token: PageSecret,
}

impl Link {
    pub(super) fn new(listening: SocketAddr, token: PageSecret) -> Self {
        let local: Vec<IpAddr> = local_addresses().into_iter().map(IpAddr::V4).collect();
        let host = match listening.ip() {
            any if any.is_unspecified() => {
                local.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into())
            }
            named => named,
        };
        Self {
            url: format!(
                "http://{}/{token}/",
                SocketAddr::new(host, listening.port())
            ),
            is_local: listening.ip().is_loopback(),
            others: local
                .iter()
                .filter(|&&other| other != host)
                .map(ToString::to_string)
                .collect(),
            listening,
            token,
        }
    }

    /// Who can open it. `widen` is what the GM would type to let phones in.
    pub fn reach(&self, widen: &str) -> String {
        match (self.is_local, &self.others[..]) {
            (true, _) => {
                format!("Only this computer can open it. For phones on the same network: {widen}")
            }
            (false, []) => "Anyone on this network who has the link can open it.".into(),
            (false, others) => {
                format!(
                    "Anyone on this network who has the link can open it. If phones cannot, name {} instead.",
                    listed(others, "or")
                )
            }
        }
    }

    /// The lines of its QR code, to be drawn dark on light.
    pub fn qr_code(&self, ascii: bool) -> Vec<String> {
        let draw = |code: QrCode| match ascii {
            true => code
                .render::<char>()
                .dark_color('#')
                .module_dimensions(2, 1)
                .build(),
            false => code.render::<Dense1x2>().build(),
        };
        let drawn = QrCode::with_error_correction_level(&self.url, EcLevel::L)
            .map(draw)
            .unwrap_or_default();
        drawn.lines().map(String::from).collect()
    }
}
