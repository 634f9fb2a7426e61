//! A server's address, and the link that leads to a room on it.

use std::{fmt, net::SocketAddr, str::FromStr};

use http::Uri;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use super::Code;
use crate::text::excerpt;

const MARK: &str = "#room-";
/// It comes between the code and the server, in a link to a site that is not its own server.
const SERVER_MARK: &str = "&at=";
const MOST_BYTES_SEARCHED: usize = 10_000;

/// An HTTP or HTTPS address, which ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ServerAddress(String);

impl FromStr for ServerAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || format!("\"{}\" is not a server's address, such as http://192.168.1.20:3323", excerpt(text));
        let text = text.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(wrong()),
        };
        let uri: Uri = format!("{scheme}://{rest}").parse().map_err(|_| wrong())?;
        let (host, path) = (uri.authority().ok_or_else(wrong)?, uri.path().trim_end_matches("index.html"));
        // This also refuses a name before an @, which would disguise the real host.
        let is_plain = host.as_str() == host.host() || host.port().is_some() && !host.as_str().contains('@');
        match is_plain && !host.host().is_empty() && path.is_ascii() {
            true => Ok(Self(format!("{scheme}://{}{}/", host.as_str().to_lowercase(), path.trim_end_matches('/')))),
            false => Err(wrong()),
        }
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self(format!("http://{address}/"))
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim_end_matches('/'))
    }
}

impl ServerAddress {
    /// The address of a room's WebSocket, or of the one that opens a room. A load balancer can route by its path.
    pub fn socket(&self, code: Option<&Code>) -> String {
        format!("{}rooms/{}", self.0.replacen("http", "ws", 1), code.map_or("new".to_owned(), Code::to_string))
    }

    /// The scheme, the host and the port, as a browser gives them for a page at this address.
    pub fn origin(&self) -> String {
        let origin = self.0.splitn(4, '/').take(3).collect::<Vec<_>>().join("/");
        origin.trim_end_matches(if origin.starts_with("https") { ":443" } else { ":80" }).to_owned()
    }
}

/// What a link to a room says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A link that has lost its start names none.
    pub server: Option<ServerAddress>,
    pub code: Code,
}

impl Invite {
    /// Finds a link to a room in some text, such as a message from a friend.
    pub fn find(text: &str) -> Option<Self> {
        let text = percent_decode_str(&text[..text.floor_char_boundary(MOST_BYTES_SEARCHED)]).decode_utf8_lossy();
        let mut words = text.split(|c: char| c.is_whitespace() || "<>()\"'`".contains(c));
        let (site, rest) = words.rfind(|word| word.contains(MARK))?.split_once(MARK)?;
        let (code, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
        let server = rest.strip_prefix(SERVER_MARK).map_or(site, |server| server.trim_end_matches(['.', ',', '!']));
        // A mail filter puts the address at the end of one of its own.
        let server = &server[server.rfind("=http").map_or(0, |sign| sign + 1)..];
        Some(Self { server: server.parse().ok(), code: code.parse().ok()? })
    }

    /// Writes the link that opens `site` in a browser, and that the desktop game can follow too.
    pub fn link(site: &ServerAddress, server: &ServerAddress, code: &Code) -> String {
        let server = if site == server { String::new() } else { format!("{SERVER_MARK}{server}") };
        format!("{}{MARK}{code}{server}", site.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_people_type_it() {
        for (typed, socket) in [
            (" 192.168.1.20:3323 ", "ws://192.168.1.20:3323/rooms/new"),
            ("HTTPS://Example.org/play/index.html?log#top", "wss://example.org/play/rooms/new"),
            ("ws://[::1]:9/", "ws://[::1]:9/rooms/new"),
        ] {
            assert_eq!(typed.parse::<ServerAddress>().unwrap().socket(None), socket);
        }
        for typed in ["", "http://", "two words", "ftp://a", "http://a:99999", "http://school.org@b:1", ":1", "a/\x1b"]
        {
            assert!(typed.parse::<ServerAddress>().unwrap_err().contains("not a server's address"), "{typed:?}");
        }
        assert_eq!("https://example.org:443/play".parse::<ServerAddress>().unwrap().origin(), "https://example.org");
    }

    #[test]
    fn a_link_leads_to_its_room_as_people_pass_it_on() {
        let [site, server] = ["https://example.org/game", "http://10.0.0.2:3323"].map(|text| text.parse().unwrap());
        let code: Code = "kqtx".parse().unwrap();
        for link in [&site, &server].map(|site| Invite::link(site, &server, &code)) {
            let encoded = percent_encoding::utf8_percent_encode(&link, percent_encoding::NON_ALPHANUMERIC);
            for text in [
                link.clone(),
                format!("Join me at {link}.\r\nSee you"),
                format!("<{link}>"),
                format!("[room]({link})"),
                format!("https://example.org/safe?url={encoded}"),
            ] {
                assert_eq!(Invite::find(&text), Some(Invite { server: Some(server.clone()), code: code.clone() }));
            }
        }
        assert_eq!(Invite::find("#room-KQTX"), Some(Invite { server: None, code }));
        assert_eq!(Invite::find("http://a/#room-KQ"), None);
    }
}
