//! What a person's match leaves them with: stars and a ship, a day of their streak, or hints.

use bevy::prelude::*;

use super::{
    campaign::Campaign,
    record::Record,
    wins::{MissionWin, Wins},
};
use crate::{
    campaign::{Occasion, PERSON, Points, hints},
    duel::{MatchEvent, Verdict},
    game::{
        platform::today,
        scenes::duel::matches::{Happened, MatchBegan, MatchDataReadOnly, Story},
    },
    pieces::Piece,
};

pub fn plugin(app: &mut App) {
    app.add_observer(reward).add_observer(|began: On<MatchBegan>, mut commands: Commands| {
        _ = commands.entity(began.0).remove::<(MissionRewards, Hints)>()
    });
}

/// On a decided mission that was played for its stars.
#[derive(Component)]
pub struct MissionRewards {
    /// The goals that this match met, and the stars that were had before it.
    pub met: [bool; 3],
    pub had: [bool; 3],
    /// The ship that it has added to the collection.
    pub new_ship: Option<Piece>,
}

/// On a match that a person has failed to win against an AI, where there are fleets.
#[derive(Component)]
pub struct Hints(pub Vec<String>);

fn reward(
    happened: On<Happened>,
    mut commands: Commands,
    mut matches: Query<(MatchDataReadOnly, &mut Story)>,
    mut wins: ResMut<Wins>,
    record: Res<Record>,
) {
    let Happened { event: MatchEvent::Decided(verdict), is_new: true, entity } = *happened else { return };
    let Ok((game, mut story)) = matches.get_mut(entity) else { return };
    let (setup, timeline) = (game.setup(), game.timeline());
    let Some((side, _)) = setup.person_and_ai() else { return };
    let (has_won, score) = (verdict == Verdict::Won(side), Points::of(timeline, side).total());
    if !has_won && setup.arena.has_fleets() {
        commands.entity(entity).insert(Hints(hints(timeline, side)));
    }
    match setup.occasion.filter(|_| setup.counts) {
        // The duel may have begun before midnight, or have come from a friend in another time zone.
        Some(Occasion::Daily(date)) if has_won && (today() - date).get_days().abs() <= 1 => wins.add_day(&date, score),
        Some(Occasion::Mission(mission)) => {
            // A friend's link may be to a mission that is not open yet, or bring ships that have not been won.
            let (campaign, fleet) = (Campaign::new(&wins, &record), setup.arena.fleet_of(PERSON));
            let owns_fleet = mission.lends_fleet() || fleet.iter().all(|ship| campaign.ships().contains(ship));
            if !campaign.is_open(mission) || !owns_fleet {
                return;
            }
            story.chronicle.read(timeline, u32::MAX);
            let met = mission.goals().map(|goal| goal.is_met(timeline, story.chronicle.feats(u32::MAX)));
            let new_ship = mission.prize.filter(|_| has_won && !campaign.is_passed(mission));
            let had = wins.of_mission(mission).unwrap_or_default().stars;
            commands.entity(entity).insert(MissionRewards { met, had, new_ship });
            if has_won {
                wins.add_mission(&mission.id, MissionWin { stars: met, best: score });
            }
        }
        _ => {}
    }
}
