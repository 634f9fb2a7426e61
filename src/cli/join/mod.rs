//! `beaconfall join`

mod attendance;

use std::{io::Write, path::PathBuf};

use indicatif::ProgressBar;
use serde_json::json;

use self::attendance::Attendance;
use super::{
    CliError,
    flags::number_from,
    output::print_json,
    participant::Participant,
    paths::{OutputFile, report_stream},
};
use crate::{
    bot::BotCommand,
    duel::{Replay, Side, Strategy, Verdict},
    files::FileKind,
    room::{Client, Code, Entry, Guest, Invite, Kind, MOST_PLAYERS, Name, ServerAddress, results_csv},
    socket,
    text::grouped,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("who").required(true).args(["ai", "design", "bot", "watch"]))]
pub struct Args {
    /// The server's address, or a link to a room
    #[arg(value_parser = address_and_code)]
    url: (ServerAddress, Option<Code>),
    /// The room to join [default: a new one]
    #[arg(long, value_name = "CODE")]
    room: Option<Code>,
    /// One of the game's own AIs to play
    #[arg(long, value_name = "NAME")]
    ai: Option<Strategy>,
    /// A design to play: its file, or a file with its link. It is sent to the server, which plays it
    #[arg(long, value_name = "FILE")]
    design: Option<PathBuf>,
    /// A program to play, such as "python3 mine.py". It runs on this computer
    #[arg(long, value_name = "COMMAND")]
    bot: Option<BotCommand>,
    /// Take no seat
    #[arg(long)]
    watch: bool,
    /// What the others see [default: the AI's or the design's name, or the bot's file's]
    #[arg(long)]
    name: Option<Name>,
    /// Open a tournament, and start it once this many players have joined
    #[arg(long, value_name = "PLAYERS", conflicts_with = "room", value_parser = number_from(2, MOST_PLAYERS as u64))]
    tournament: Option<u64>,
    /// Save the last match as a replay; - is standard output
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stay to the end of a tournament, and save its results as CSV
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Print a JSON object for the room, and one for each match
    #[arg(long)]
    json: bool,
}

fn address_and_code(text: &str) -> Result<(ServerAddress, Option<Code>), String> {
    match Invite::find(text) {
        Some(Invite { server: Some(server), code }) => Ok((server, Some(code))),
        _ if text.contains("#room") => Err("the link is damaged, or was cut short".to_owned()),
        _ => Ok((text.parse()?, None)),
    }
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let (server, code) = (self.url.0, self.room.or(self.url.1));
        if code.is_some() && self.tournament.is_some() {
            return Err(CliError::Usage("--tournament opens a new room, so give only the server's address".into()));
        }
        let record = OutputFile::checked("--record", self.record.as_deref(), FileKind::REPLAY, None)?;
        let results = OutputFile::checked("--results", self.results.as_deref(), FileKind::CSV, None)?;
        if let (Some(record), Some(results)) = (&record, &results) {
            record.must_differ_from(results)?;
        }
        let bot = self.bot.map(|command| Participant::bot(command, Some(ProgressBar::hidden())));
        let design = self.design.as_deref().map(|path| super::paths::read(path)?.into_design()).transpose()?;
        for (target, path) in [&record, &results].into_iter().flatten().zip(self.design.iter().cycle()) {
            target.must_not_replace(path)?;
        }
        let player = self.ai.map(Participant::from).or(bot).or(design.clone().map(|it| Participant::Ai(it.into())));
        let name = self.name.or_else(|| Name::shortened(player.as_ref().map_or("watcher", Participant::name)));
        let name =
            name.ok_or(CliError::Usage("the player's own name does not suit a room, so give one with --name".into()))?;
        let guest = Guest { name, kind: Kind::Program, plays: player.is_some(), design: design.map(Box::new) };
        let is_tournament = self.tournament.is_some();
        let entry = if code.is_some() { Entry::Join(guest) } else { Entry::Open { guest, is_tournament } };

        super::interrupt::listen()?;
        let client = Client::new(socket::dial(), server.clone(), code, entry);
        let starts_with = self.tournament.map(|players| players as usize);
        let mut attendance = Attendance::new(client, player.as_ref(), starts_with, results.is_some());
        let outcome = attend(&mut attendance, &server, self.json, &mut report_stream(out, &[&record, &results]));
        // What there is of a match is saved even if the visit was cut short.
        if let (Some(target), Some(replay)) = (&record, attendance.last_replay()) {
            target.save(replay.to_json().into(), out)?;
        }
        if let (Some(target), Some((room, _))) =
            (&results, attendance.client.room().filter(|it| it.0.bracket.is_some()))
        {
            target.save(results_csv(room), out)?;
        }
        attendance.leave();
        outcome
    }
}

fn attend(
    attendance: &mut Attendance,
    server: &ServerAddress,
    json: bool,
    out: &mut impl Write,
) -> Result<(), CliError> {
    let code = attendance.enter()?;
    match json {
        true => print_json(out, &json!({ "room": code }))?,
        false => writeln!(out, "In room {code}. Others can join at {}", Invite::link(server, server, &code))?,
    }
    out.flush()?;
    while let Some(Replay { players, timeline, .. }) = attendance.next_result()? {
        let (generation, winner) = (timeline.length(), timeline.verdict().and_then(Verdict::winner));
        let name = |side: Side| Replay::display_name(&players[side]);
        if json {
            print_json(out, &json!({ "generation": generation, "winner": winner, "players": players }))?;
        } else {
            let result = winner.map_or("a draw".to_owned(), |side| format!("{} ({side}) wins", name(side)));
            let how = if timeline.is_forfeited() { " by forfeit" } else { "" };
            let [left, right] = Side::BOTH.map(name);
            writeln!(out, "{left} against {right}: {result}{how} at generation {}", grouped(generation))?;
        }
        out.flush()?;
    }
    let room = attendance.client.room().map(|(room, _)| room);
    if let Some(champion) =
        room.and_then(|room| Some(room.name_of(room.bracket.as_ref()?.champion()?))).filter(|_| !json)
    {
        writeln!(out, "{champion} is the champion")?;
    }
    Ok(())
}
