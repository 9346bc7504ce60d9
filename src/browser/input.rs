//! Making a list of actions with the real pointer and keyboard, in as few calls as the window has room for.

use std::time::Instant;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use thirtyfour::common::command::{Actions, Command};

use super::{
    Action, BrowserError, ENTER, Obstacle, Pace, Selector, Target,
    batch::{Batch, SLOWEST_KEY, key},
    error::within,
    tab::Tab,
};
use crate::settings::BrowserKind;

/// The click may bring up a question, so the page's dialogs are seen to first.
const WATCH_CLICK: &str = concat!(
    "(choices, index) => {",
    include_str!("scripts/hush.js"),
    include_str!("scripts/watch_click.js"),
    "hush(false); watchClick(choices, index); }"
);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Landing {
    Hit,
    Elsewhere,
    /// An alert may have cut the click off, or the page may have hidden it from us.
    Unseen,
}

impl Tab {
    pub(super) async fn make_all(&self, mut actions: &[Action], pace: Pace) -> Result<(), BrowserError> {
        let mut is_first = true;
        while let [first, ..] = actions {
            let made = match first {
                Action::Press(target) | Action::PressOnce(target) => self.press(first, target, pace).await.map(|()| 1),
                Action::TypeInto(field, _) => self.type_into(field, actions, pace).await,
                _ => self.make_batch(actions, pace, std::mem::take(&mut is_first)).await,
            };
            actions = &actions[made?..];
        }
        Ok(())
    }

    /// Makes as many of the first actions as can go in one call, and says how many.
    async fn make_batch(&self, actions: &[Action], pace: Pace, is_first: bool) -> Result<usize, BrowserError> {
        let has_enter = |action: &Action| matches!(action, Action::Keys(text) if text.contains(ENTER));
        let goes_alone = |action: &Action| {
            matches!(action, Action::Press(_) | Action::PressOnce(_) | Action::TypeInto(..)) || has_enter(action)
        };
        let actions = &actions[..1 + actions[1..].iter().take_while(|action| !goes_alone(action)).count()];
        let targets = actions.iter().flat_map(Action::targets).collect_vec();
        if has_enter(&actions[0]) {
            self.run::<()>(include_str!("scripts/free_keys.js"), ()).await?;
        }

        let are_elements = targets.iter().all(|target| target.spot.is_none());
        let mut points = Vec::new();
        if let Some(together) = actions.iter().map(|action| action.targets().len()).find(|&count| count > 0) {
            self.close_stray_tabs().await?;
            let is_hold = matches!(actions[0], Action::Hold(..));
            points.extend(self.points(&targets, together, is_hold).await?.into_iter().map_while(|point| point));
            // Adverts open their tabs on the first click, and a page that needs a slow pace may still be shifting.
            if are_elements && (is_first || pace != Pace::default()) {
                points.truncate(together.max(targets.iter().take_while(|&&target| target == targets[0]).count()));
            }
        }

        let mut batch = self.batch(are_elements && pace == Pace::default());
        let (mut points, mut made) = (&points[..], 0);
        for action in actions {
            let Some((own, rest)) = points.split_at_checked(action.targets().len()) else { break };
            batch.add(action, own, pace);
            (points, made) = (rest, made + 1);
        }
        if actions.iter().any(|action| matches!(action, Action::GuardedClick(_))) {
            return self.send_guarded(batch, targets[0]).await.map(|()| made);
        }
        self.send(batch).await.map(|()| made)
    }

    /// The clicks reach the page only while the `first` target is where it was aimed at.
    async fn send_guarded(&self, batch: Batch, first: &Target) -> Result<(), BrowserError> {
        const GUARD: &str = include_str!("scripts/guard_clicks.js");
        self.run::<()>(GUARD, (&first.selector, first.index)).await?;
        self.send(batch).await?;
        match self.run(GUARD, (None::<Selector>, 0)).await {
            // A click may have replaced the page, and the guard with it.
            Err(BrowserError::Script(_)) => Ok(()),
            ended => ended,
        }
    }

    async fn press(&self, action: &Action, target: &Target, pace: Pace) -> Result<(), BrowserError> {
        let mut give_up = None;
        loop {
            self.close_stray_tabs().await?;
            let point = self.points(&[target], 1, true).await?.into_iter().flatten().collect_vec();
            let give_up = *give_up.get_or_insert_with(|| Instant::now() + self.deadlines.element);
            self.run::<()>(WATCH_CLICK, (&target.selector, target.index)).await?;
            let mut batch = self.batch(true);
            batch.add(action, &point, pace);
            self.send(batch).await?;
            // The note is gone, or the script fails, if the click has already replaced the page.
            match self.run("() => (window.puzzlehandClick || { landing: 'hit' }).landing", ()).await {
                Ok(Landing::Hit) | Err(BrowserError::Script(_)) => return Ok(()),
                Ok(Landing::Unseen) if matches!(action, Action::PressOnce(_)) => return Ok(()),
                Ok(_) if Instant::now() < give_up => {}
                Ok(_) => {
                    return Err(BrowserError::Unclickable {
                        selector: target.selector.clone(),
                        obstacle: Obstacle::Deaf,
                    });
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Types the first action's text, or at full speed all that follow for this field too. Says how many that was.
    async fn type_into(&self, field: &Selector, actions: &[Action], pace: Pace) -> Result<usize, BrowserError> {
        let texts = actions.iter().map_while(|action| match action {
            Action::TypeInto(own, text) if own == field => Some(text),
            _ => None,
        });
        let texts = texts.take(if pace.pause_ms == 0 { usize::MAX } else { 1 }).collect_vec();
        let found: Option<Value> = self.run("(choices) => findAll(choices)[0] || null", (field,)).await?;
        let element = self.element(found.ok_or_else(|| BrowserError::Missing(field.clone()))?)?;
        let keys = texts.iter().flat_map(|text| text.chars()).map(key).collect_vec();
        for keys in keys.chunks(if pace.key_ms == 0 { usize::MAX } else { 1 }) {
            let deadline = self.deadlines.call + SLOWEST_KEY * keys.len() as u32;
            match within(deadline, element.send_keys(String::from_iter(keys))).await {
                Ok(()) => tokio::time::sleep(pace.after_key()).await,
                // An alert can cut the keys short. Callers check what landed in any case.
                Err(BrowserError::Script(_)) => break,
                Err(error) => return Err(error),
            }
        }
        tokio::time::sleep(pace.pause()).await;
        Ok(texts.len())
    }

    /// A canvas may need a frame to see where the pointer is, so only clicks on elements are `hurried`.
    fn batch(&self, is_hurried: bool) -> Batch {
        Batch::new(is_hurried && self.kind == BrowserKind::Chrome)
    }

    async fn send(&self, batch: Batch) -> Result<(), BrowserError> {
        let command = Command::PerformActions(Actions::from(batch.devices()));
        match within(self.deadlines.call + batch.longest, self.session.cmd(command)).await {
            // An alert can cut a batch short too.
            Ok(_) | Err(BrowserError::Script(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
