//! A resumed set is the one that a single run would have made.

use sokoban_forge::Budget;
use sokoban_forge::levels::{Forged, SetFormat, Split, StoredSet, Style};
use sokoban_forge::session::{LevelsRequest, ResumeError};

use super::forge;

fn request(style: Style) -> LevelsRequest {
    let (style, boxes) = (Some(style), Some([2, 2]));
    LevelsRequest { style, boxes, count: Some(8), tries: Some(10), ..LevelsRequest::default() }
}

fn text(format: SetFormat, set: &[Forged]) -> String {
    let bytes = (0..).zip(set).flat_map(|(index, forged)| format.text(index, forged));
    String::from_utf8(bytes.collect()).unwrap()
}

#[test]
fn any_start_of_a_set_resumes_to_the_whole() {
    let curve = LevelsRequest { curve: true, ..request(Style::Compact) };
    let split = LevelsRequest { split: Some(Split::Train), ..request(Style::Tight) };
    for request in [request(Style::Compact), curve, split] {
        for format in [SetFormat::Sok, SetFormat::Json] {
            let whole = forge(&request.recipe().unwrap(), usize::MAX, Budget::new()).0;
            let stored = StoredSet::read(text(format, &whole[..5])).unwrap();
            let again = LevelsRequest::default().resuming(&stored).unwrap();
            assert_eq!(again, request);
            let resumed = again.recipe().unwrap().resumed(&stored);
            let resumed = forge(&resumed, usize::MAX, Budget::new()).0;
            assert_eq!(text(format, &resumed), text(format, &whole));
        }
    }
}

#[test]
fn stored_levels_are_not_made_again() {
    let recipe = request(Style::Compact).recipe().unwrap();
    let other = forge(&recipe.clone().with_seed(1), 1, Budget::new()).0;
    let stored = StoredSet::read(text(SetFormat::Sok, &other)).unwrap();
    assert_eq!(forge(&recipe.resumed(&stored), 1, Budget::new()).0[0].level, other[0].level);
}

#[test]
fn only_a_tight_set_resumes_in_another_version() {
    for style in [Style::Tight, Style::Compact] {
        let set = forge(&request(style).recipe().unwrap(), 1, Budget::new()).0;
        let text = text(SetFormat::Sok, &set).replace(env!("CARGO_PKG_VERSION"), "0.1.9");
        let resumed = request(style).resuming(&StoredSet::read(text).unwrap());
        assert_eq!(matches!(resumed, Err(ResumeError::Version(_))), style != Style::Tight);
    }
}
