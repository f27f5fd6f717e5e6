//! A link to the page, and how the players are told of it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::network::local_addresses;
use crate::store::PageSecret;
use crate::words::listed;

fn url(address: SocketAddr, token: PageSecret) -> String {
    format!("http://{address}/{token}/")
}

#[derive(Clone)]
pub struct Link {
    pub url: String,
    /// Only this computer can open it.
    pub is_local: bool,
    others: Vec<String>,
    address: SocketAddr,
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
        let others = local.iter().filter(|&&other| other != host);
        let address = SocketAddr::new(host, listening.port());
        Self {
            url: url(address, token),
            is_local: listening.ip().is_loopback(),
            others: others.map(ToString::to_string).collect(),
            address,
            token,
        }
    }

    /// The link with another secret, on the same server.
    pub(in crate::watch) fn with(&self, token: PageSecret) -> Self {
        Self {
            url: url(self.address, token),
            token,
            ..self.clone()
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
