//! `beaconfall serve`

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::mpsc,
};

use super::{CliError, flags::number_from, output::print_json};
use crate::{
    room::{CODE_LETTERS, ServerAddress},
    server::{DEFAULT_PORT, DEFAULT_SPEED, Options, Server, find_site, network_addresses},
    signals,
    text::path_excerpt,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The port to listen on; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT.into(), value_parser = number_from(0, 65_535))]
    port: u64,
    /// The address to listen at. With 0.0.0.0, other devices can join
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// The site to serve, as web/build makes it [default: the folder "site" beside this program]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// How fast its matches run
    #[arg(long, value_name = "GENERATIONS_A_SECOND", default_value_t = DEFAULT_SPEED.into(), value_parser = number_from(1, 100_000))]
    speed: u64,
    /// A site whose pages may play here, such as https://play.example.org. Give it once for each
    #[arg(long = "origin", value_name = "URL")]
    origins: Vec<ServerAddress>,
    /// A proxy on another computer, whose X-Forwarded-For is believed. Give it once for each
    #[arg(long = "proxy", value_name = "ADDRESS")]
    proxies: Vec<IpAddr>,
    /// The letters that this server's codes begin with, where several share the rooms
    #[arg(long, value_name = "LETTERS", default_value = CODE_LETTERS, value_parser = code_letters)]
    letters: String,
    /// Print the address as a JSON object
    #[arg(long)]
    json: bool,
}

fn code_letters(text: &str) -> Result<String, String> {
    let letters = text.to_ascii_uppercase();
    let are_valid = !letters.is_empty() && letters.chars().all(|letter| CODE_LETTERS.contains(letter));
    if are_valid { Ok(letters) } else { Err(format!("give one or more of {CODE_LETTERS}")) }
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let no_site = |folder| CliError::Refused(format!("--site: {} has no index.html", path_excerpt(folder)));
        let site = self.site.as_ref().map(|folder| find_site(folder).map_err(|_| no_site(folder))).transpose()?;
        let (site, speed) = (site.or(Options::default().site), self.speed as u32);
        let options = Options { site, speed, origins: self.origins, proxies: self.proxies, letters: self.letters };
        let wanted = SocketAddr::new(self.bind, self.port as u16);
        let listening = Server::new(options).and_then(|server| Ok((server.listen(wanted)?, server)));
        let (address, server) = listening.map_err(|error| CliError::Refused(explain(wanted, &error)))?;
        let (stop, stopped) = mpsc::channel();
        signals::on_termination(move || _ = stop.send(())).map_err(|error| CliError::Refused(error.to_string()))?;

        let hosts = match address.ip().is_unspecified() {
            true => [network_addresses(), vec![Ipv4Addr::LOCALHOST.into()]].concat(),
            false => vec![address.ip()],
        };
        let urls: Vec<_> = hosts
            .into_iter()
            .map(|host| ServerAddress::from(SocketAddr::new(host, address.port())).to_string())
            .collect();
        if self.json {
            print_json(out, &serde_json::json!({ "url": urls[0] }))?;
        } else {
            writeln!(out, "Serving at {}", urls.join(" and "))?;
            if address.ip().is_loopback() {
                writeln!(out, "Only this computer can join. For other devices, add --bind 0.0.0.0")?;
            }
            if !server.has_site() {
                writeln!(out, "There is no site, so browsers cannot join. For them, add --site FOLDER")?;
            }
            writeln!(out, "Ctrl+C stops it.")?;
        }
        out.flush()?;
        let _ = stopped.recv();
        Ok(())
    }
}

fn explain(address: SocketAddr, error: &io::Error) -> String {
    let cause = match error.kind() {
        io::ErrorKind::AddrInUse => "another program has that port; choose another with --port".to_owned(),
        io::ErrorKind::AddrNotAvailable => "that is not one of this computer's addresses".to_owned(),
        _ => error.to_string(),
    };
    format!("cannot listen at {address}: {cause}")
}
