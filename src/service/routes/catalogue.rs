//! The rule sets and strategies that a game can be opened with.

use serde::Deserialize;

use super::Reply;
use crate::ai::Builtin;
use crate::board::{Cell, Placement};
use crate::game::{
    BLAST_REACH, HitReport, Orientation, Rules, SONAR_REACH, ShipClass, SinkingReport,
};
use crate::model::Spacing;
use crate::service::call::Call;
use crate::service::exchange::{Answer, Request};
use crate::service::protocol::{Catalogue, OrientedShape, RuleSet, ShipDesign};

#[derive(Deserialize)]
struct RulesQuery {
    game: Option<String>,
}

pub(super) fn rules(call: &mut Call, request: &Request) -> Reply {
    let presets = Rules::preset_names().filter_map(Rules::preset);
    let mut rules = Vec::from_iter(presets.map(|rules| describe_rules(&rules)));
    // A game keeps the rules that it began with, even if their preset has changed since.
    if let Some(game) = request.options::<RulesQuery>()?.game {
        let own = call.room(&game)?.game().rules();
        for preset in rules.iter_mut().filter(|it| it.name == own.name()) {
            let title = std::mem::take(&mut preset.title);
            *preset = RuleSet {
                title,
                ..describe_rules(own)
            };
        }
    }
    Ok(Answer::json(&Catalogue {
        rules,
        strategies: Builtin::all().map(Builtin::name).collect(),
        public_url: call.service.settings.public_url.clone(),
    }))
}

fn describe_rules(rules: &Rules) -> RuleSet {
    RuleSet {
        name: rules.name().to_owned(),
        title: rules.title().to_owned(),
        explanation: rules.explanation(),
        height: rules.size().height(),
        width: rules.size().width(),
        ships: rules.ships().iter().map(describe_ship).collect(),
        apart: rules.spacing() == Spacing::Apart,
        names_hits: rules.hit_reports() == HitReport::Type,
        announces_sinking: rules.sinking_reports() != SinkingReport::Nothing,
        names_sinkings: rules.sinking_reports() == SinkingReport::Type,
        hit_earns_shot: rules.hit_earns_shot(),
        salvo: rules.is_salvo(),
        moves: rules.moves(),
        scans: rules.scans(),
        scan_reach: SONAR_REACH,
        barrels: rules.barrels().into_inner().into(),
        blast_reach: BLAST_REACH,
        draft_budget: rules.draft_budget(),
        text: rules.text().to_owned(),
    }
}

fn describe_ship(class: &ShipClass) -> ShipDesign {
    let shape = &class.shape;
    let corner = Cell::new(0, 0);
    let turns = Orientation::of(shape).iter().zip(0..shape.turns());
    let turns = turns.map(|(orientation, turn)| OrientedShape {
        orientation: orientation.letter(),
        cells: shape.cells(Placement { corner, turn }).collect(),
    });
    ShipDesign {
        name: class.name.clone(),
        plural: class.plural.clone(),
        letter: class.letter,
        count: class.count,
        turns: turns.collect(),
    }
}
