//! What `learn` says that it found.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::HOLD_OUT_EVERY;
use crate::{
    human,
    puzzles::logic::learn::{Changes, Learned, Score, contents},
};

const UNSOLVED_SHOWN: usize = 10;
const ENTRIES_SHOWN: usize = 40;

pub(super) struct Report {
    pub themes: usize,
    pub learned: Learned,
    /// With what was learned and nothing else.
    pub own: Score,
    pub held_out: Score,
    pub held_out_with_lexicon: Score,
    /// To the heuristics in use, unless the file stands alone.
    pub changes: Option<Changes>,
    pub adoption: Adoption,
}

pub(super) enum Adoption {
    /// It was not asked for, or nothing was learned.
    NotOffered,
    /// With where it was written.
    StandsAlone(Option<PathBuf>),
    Adopted(PathBuf),
    Worse {
        new: Score,
        in_use: Score,
    },
}

impl Report {
    pub fn lines(&self) -> Vec<String> {
        let Learned { file, clues } = &self.learned;
        let mut lines = vec![format!("Learned from {} puzzles in {} themes:", self.own.puzzles, self.themes)];
        lines.push(format!("  forms ({}):", file.form.len()));
        for (form, clue) in file.form.iter().zip(clues) {
            lines.push(format!("    {}  {}, from {} clues such as", form.pattern, form.meaning, form.evidence));
            lines.push(format!("        {clue}"));
        }
        lines.extend(
            contents(file).iter().filter(|(kind, _)| *kind != "forms").map(|(kind, entries)| listed(kind, entries)),
        );
        lines.push(format!("With only what was learned: {}.", summary(&self.own)));
        lines.extend(self.own.unsolved.iter().take(UNSOLVED_SHOWN).map(|why| format!("  {why}")));
        lines.extend(rest(self.own.unsolved.len(), UNSOLVED_SHOWN).map(|rest| format!("  {rest}")));
        if self.held_out.puzzles == 0 {
            lines.push(format!("Nothing was held out: that takes {HOLD_OUT_EVERY} themes."));
        } else {
            lines.push(format!(
                "On one theme in {HOLD_OUT_EVERY}, held out of a second run: {}.",
                summary(&self.held_out)
            ));
            let with_lexicon = summary(&self.held_out_with_lexicon);
            lines.extend(
                (!file.stands_alone).then(|| format!("The same with the lexicon, if that is in use: {with_lexicon}.")),
            );
        }
        if let Some(Changes { gained, changed, lost }) = &self.changes {
            lines.push("It adds to the shipped heuristics. Against those now in use:".to_owned());
            lines.extend([listed("gained", gained), listed("changed", changed), listed("lost", lost)]);
        }
        lines.extend(self.adoption.line());
        lines
    }

    pub fn to_json(&self) -> Value {
        let Learned { file, clues } = &self.learned;
        let score = |score: &Score| json!({ "puzzles": score.puzzles, "solved": score.solved, "confirmed": score.confirmed, "wrong": score.wrong });
        let forms = file.form.iter().zip(clues).map(|(form, clue)| {
            json!({ "pattern": form.pattern, "meaning": form.meaning, "evidence": form.evidence, "clue": clue })
        });
        json!({
            "themes": self.themes,
            "learned": contents(file).into_iter().map(|(kind, entries)| (kind.to_owned(), json!(entries))).collect::<Map<_, _>>(),
            "forms": forms.collect_vec(),
            "training": score(&self.own),
            "unsolved": self.own.unsolved.iter().map(ToString::to_string).collect_vec(),
            "held_out": score(&self.held_out),
            "held_out_with_lexicon": score(&self.held_out_with_lexicon),
            "changes": self.changes,
            "adopted": matches!(self.adoption, Adoption::Adopted(_)),
        })
    }
}

impl Adoption {
    fn line(&self) -> Option<String> {
        Some(match self {
            Self::NotOffered => return None,
            Self::StandsAlone(None) => "Nothing was saved: name a file with `--out`.".to_owned(),
            Self::StandsAlone(Some(path)) => format!("It stands alone. Use it with `--heuristics {}`.", path.display()),
            Self::Adopted(path) => format!("Later runs will use it, from {}.", path.display()),
            Self::Worse { new, in_use } => format!(
                "Later runs will not use it: it does worse ({}) than the heuristics in use ({}).",
                summary(new),
                summary(in_use)
            ),
        })
    }
}

fn listed(kind: &str, entries: &[String]) -> String {
    let shown = entries.iter().take(ENTRIES_SHOWN).cloned().chain(rest(entries.len(), ENTRIES_SHOWN)).join(", ");
    format!("  {kind} ({}): {shown}", entries.len())
}

fn rest(count: usize, shown: usize) -> Option<String> {
    (count > shown).then(|| format!("and {} more; --json lists them all", count - shown))
}

fn summary(Score { puzzles, solved, confirmed, wrong, .. }: &Score) -> String {
    let share = human::percent(*solved as f64 / *puzzles as f64);
    format!("{solved} of {puzzles} solved, {share}; {confirmed} confirmed by a solution or a hash, and {wrong} wrong")
}
