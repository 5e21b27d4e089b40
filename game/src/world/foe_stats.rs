//! Reports the part of a survey that is about foes.

use hecatia_worldgen::{CountOfTotal, FoeSurvey, FoeVariety};
use serde_json::{Value, json};

use super::stats::ratio;

pub fn to_json(survey: &FoeSurvey) -> Value {
    let variety = |it: &FoeVariety| {
        json!({
            "commonest_three": {"mean": ratio(it.commonest), "worst": ratio(it.worst_commonest)},
            "fewest_kinds_met_thrice": it.fewest_kinds,
            "counts": it.counts,
        })
    };
    json!({
        "placed": variety(&survey.placed),
        "with_hatched": variety(&survey.with_hatched),
        "announced": ratio(survey.announced),
        "palettes_used": ratio(survey.palettes_used),
        "guards_reused": ratio(survey.guards_reused),
        "keys_guarded": ratio(survey.keys_guarded),
        "elites_per_world": ratio(survey.elites),
    })
}

pub fn to_words(survey: &FoeSurvey) -> String {
    let percent =
        |share: CountOfTotal| ratio(share).map_or("-".to_owned(), |it| format!("{:.1}%", 100.0 * it));
    let variety = |title: &str, it: &FoeVariety| {
        format!(
            "{title}: the three commonest kinds are {}, and {} in the worst world; each world has at least {} kinds three times",
            percent(it.commonest),
            percent(it.worst_commonest),
            it.fewest_kinds.unwrap_or(0)
        )
    };
    let [announced, used, reused, guarded] =
        [survey.announced, survey.palettes_used, survey.guards_reused, survey.keys_guarded].map(percent);
    [
        variety("Foes placed", &survey.placed),
        variety("With a hatchling for each stone", &survey.with_hatched),
        format!(
            "Palettes: {used} of their kinds are used, and {announced} of the regions' own foes are placed"
        ),
        format!("Guards: {guarded} of keys have one, and {reused} of rooms use her kind again"),
        format!("Elites: {:.1} a world", ratio(survey.elites).unwrap_or(0.0)),
    ]
    .join("\n")
}
