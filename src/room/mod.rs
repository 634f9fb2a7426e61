//! Rooms, in which people and programs play over a network: the messages, and a client's side of them.
//!
//! Nothing here opens a socket or reads a clock. `docs/network.md` has the protocol and its limits.

mod bracket;
mod client;
mod feed;
mod invite;
mod messages;
mod names;
mod program;
mod results;
mod state;

pub use self::{
    bracket::{Bracket, Place},
    client::{Arrival, Client, Dial, Line, News, Standing, Ticket},
    feed::Feed,
    invite::{Invite, ServerAddress},
    messages::{
        Entry, Event, Forfeit, Guest, Hello, Hold, LONGEST_REQUEST, Order, Progress, Reaction, Request, Status, Terms,
        Update, VERSION, Welcome, read_hello, read_request,
    },
    names::{CODE_LETTERS, Code, Name, Secret},
    program::Program,
    results::results_csv,
    state::{Kind, MOST_PLAYERS, MatchId, MatchSummary, Member, MemberId, Outcome, RoomState, room_arenas},
};
