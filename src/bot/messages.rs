//! What the game tells a bot: only what a person sees on the screen.

use serde_json::{Value, json};

use super::{FORECASTS_A_TURN, TIME_TO_ANSWER, TIME_TO_EXIT};
use crate::{
    duel::{Base, Card, Consequence, Flight, Forecast, Position, Prospect, Refusal, Side, may_play, ready_ships},
    life::{Area, Shape},
    pattern::area_as_rle,
    pieces::Piece,
};

const PROTOCOL: u32 = 1;

pub fn greeting(position: &Position, side: Side, seed: u32) -> Value {
    let (arena, base, ending) = (position.arena(), position.base(side), position.ending());
    let (rules, enemy) = (position.rules(side), position.base(side.enemy()));
    let half = |base: &Base| {
        json!({
            "cores": base.cores.iter().map(|core| corner_and_size(core.area)).collect::<Vec<_>>(),
            "cores_to_lose": base.spec.cores_to_lose,
            "danger_lines": base.danger_lines.iter().map(|line| line.x).collect::<Vec<_>>(),
            "zone": corner_and_size(base.zone()),
        })
    };
    let prices: serde_json::Map<_, _> =
        base.offers.iter().map(|offer| (offer.ship.name().to_owned(), offer.price.into())).collect();
    let ship = |ship: Piece| {
        let (spec, rows) = (ship.spec(), base.firing_rows(ship));
        let about = json!({"rows": [rows.start(), rows.end()], "duty": spec.duty, "speed": spec.velocity[0] as f64 / f64::from(spec.period)});
        (ship.name().to_owned(), about)
    };
    json!({
        "protocol": PROTOCOL,
        "side": side,
        "seed": seed,
        "arena": {
            "name": arena.name(),
            "width": arena.board().width,
            "height": arena.board().height,
            "firing_rows": base.spec.firing_rows,
            "core_rows": enemy.spec.core_rows,
            "cores_to_lose": base.spec.cores_to_lose,
            "me": half(base),
            "enemy": half(enemy),
        },
        "rules": {
            "most_energy": rules.most(rules.currency()),
            "ship_prices": prices,
            "ships": arena.ships().into_iter().map(ship).collect::<serde_json::Map<_, _>>(),
            "purge_reach": rules.purges.map(|purges| purges.reach),
            "block_gap": rules.block_gap,
            "reload": rules.reload,
            "overtime_from": ending.overtime_from,
            "sudden_death": ending.sudden_death,
            "draw_at": ending.draw_at,
            "forecasts_a_turn": FORECASTS_A_TURN,
            "seconds_to_answer": TIME_TO_ANSWER.as_secs(),
            "seconds_to_exit": TIME_TO_EXIT.as_secs(),
        },
    })
}

fn corner_and_size(area: Area) -> [i64; 4] {
    [area.x, area.y, area.width, area.height]
}

pub fn turn(position: &Position, side: Side, refused: Option<Refusal>) -> Value {
    let board = position.arena().board();
    let supplies = |side| {
        let currency = position.rules(side).currency();
        let hundredths = |stock| stock * 100 + ((position.regain_progress(side, currency) * 100.0) as u32).min(99);
        json!({
            "energy": position.supplies(side).stock(currency).map(|stock| f64::from(hundredths(stock)) / 100.0),
            "blocks": position.blocks(side),
            "purges": position.supplies(side).purges,
            "hand": position.ships(side).map(Piece::name).collect::<Vec<_>>(),
            "cores": position.cores(side).map(|(_, stands)| stands).collect::<Vec<_>>(),
            "reloading": position.supplies(side).ship_ready_at.saturating_sub(position.generation()),
        })
    };
    let incoming = |flight: Flight| {
        let rows = position.ships(side).next().and_then(|ship| flight.meeting_rows(position, ship));
        let shield =
            flight.open_shield(position).map(|shield| <[i64; 2]>::from(position.bounds(side, shield).corner()));
        json!({
            "ship": flight.ship().name(),
            "area": corner_and_size(flight.body),
            "meeting_rows": rows.map(|rows| [*rows.start(), *rows.end()]),
            "being_met": flight.is_being_met(position),
            "shield": shield,
        })
    };
    json!({
        "generation": position.generation(),
        "board": area_as_rle(&Shape::from_iter(position.board().words_in(board)), board),
        "can_fire": ready_ships(position, side).map(Piece::name).collect::<Vec<_>>(),
        "can_block": may_play(position, side, Card::Block).is_ok(),
        "can_purge": may_play(position, side, Card::Purge).is_ok(),
        "tide_in": position.time_to_tide(),
        "incoming": position.incoming(side).map(incoming).collect::<Vec<_>>(),
        "block_price": position.block_price(side),
        "contact": position.has_contact(side),
        "me": supplies(side),
        "enemy": supplies(side.enemy()),
        "refused": refused.map(|refusal| refusal.to_string()),
    })
}

/// Answers a request for a forecast. There is none for a shot that the referee would refuse now.
pub fn forecast(forecast: Option<&Forecast>, side: Side, forecasts_left: u32) -> Value {
    let consequences = forecast.map_or(&[][..], |forecast| &forecast.consequences);
    let effect_on = |whom: Side| {
        let (mut core_falls, mut core_saved, mut cost, mut jam) = (0.0_f32, 0.0_f32, 0, 0.0);
        for &consequence in consequences {
            match consequence {
                Consequence::CoreFalls { side, chance, .. } if side == whom => core_falls = core_falls.max(chance),
                Consequence::CoreStands { side, chance, .. } if side == whom => core_saved = core_saved.max(chance),
                Consequence::Costs { side, amount, .. } if side == whom => cost = amount,
                Consequence::Jams { side, chance } if side == whom => jam = chance,
                _ => {}
            }
        }
        let rounded = |chance: f32| (f64::from(chance) * 100.0).round() / 100.0;
        json!({"core_falls": rounded(core_falls), "core_saved": rounded(core_saved), "cost": cost, "jam": rounded(jam)})
    };
    let prospect = match forecast.map_or(Prospect::Unplayable, |forecast| forecast.prospect) {
        Prospect::Unplayable => "unplayable",
        Prospect::Backfire => "backfire",
        Prospect::Little => "little",
        Prospect::Defence => "defence",
        Prospect::Drain => "drain",
        Prospect::CoreHit => "core_hit",
    };
    json!({
        "forecast": {"prospect": prospect, "me": effect_on(side), "enemy": effect_on(side.enemy())},
        "forecasts_left": forecasts_left,
    })
}
