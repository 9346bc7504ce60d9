//! From wherever the browser is to a board: a new page, or the banner of the level before.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Config, ScreenEntry, ScreenView};
use crate::{
    browser::Pace,
    sites::{Halt, LevelNumber, Opening, Round, config::Paces, round::Entry},
    vision::{Picture, screen::SeenGame},
};

const GATE_EVERY: Duration = Duration::from_millis(700);

type Started<'r, 'a, Board> = Result<(ScreenEntry<'r, 'a, Board>, SeenGame<Board>), Halt>;

/// For a game whose variants are levels.
pub async fn start_level<'r, 'a, Board: Send + Sync + 'static>(
    round: &'r mut Round<'a>,
    opening: Opening,
    config: &'r Config,
    level: LevelNumber,
    reader: fn(&Picture) -> Option<SeenGame<Board>>,
) -> Started<'r, 'a, Board> {
    let (mut entry, first) = start(round, opening, config, &[("level", level.0.to_string())], reader).await?;
    entry.view.next = Some(note(entry.round, config, &[("level", (level.0 + 1).to_string())]));
    entry.view.level = first.level;
    entry.round.notes().variant = first.level.map_or(level, |shown| LevelNumber(shown as usize)).to_string();
    Ok((entry, first))
}

/// `asked` fills the gaps in the query.
pub async fn start<'r, 'a, Board: Send + Sync + 'static>(
    round: &'r mut Round<'a>,
    opening: Opening,
    config: &'r Config,
    asked: &[(&str, String)],
    reader: fn(&Picture) -> Option<SeenGame<Board>>,
) -> Started<'r, 'a, Board> {
    let (page, options) = (round.site.page, &config.options);
    if page.take_note().await? != Some(note(round, config, asked)) {
        open(round, config, asked).await?;
    }
    let (reader, corner) = (Arc::new(reader), (0.0, 0.0));
    let mut view = ScreenView {
        config,
        page,
        reader,
        feed: None,
        corner,
        transform: None,
        score_place: None,
        level: None,
        next: None,
        banner: None,
    };
    round.allow(options.load);
    let (since, mut gates, mut clicked) = (Instant::now(), options.gates.iter().cycle(), None::<Instant>);
    while since.elapsed() < options.load {
        if let Some(first) = view.read(round).await?.filter(|_| view.banner.is_none()) {
            round.give_back(options.load.saturating_sub(since.elapsed()));
            // A key takes as long as a click.
            let paces = options.paces.0.iter().map(|&pace| Pace { key_ms: pace.key_ms.max(pace.press_ms), ..pace });
            let dealt = round.deal(opening);
            return Ok((Entry::of_turns(round, dealt, view, Paces(paces.collect())), first));
        } else if clicked.is_none_or(|clicked| clicked.elapsed() > GATE_EVERY)
            && let Some([x, y]) = gates.next()
        {
            let (width, height) = round.picture().map_or((0, 0), |seen| (seen.area().width(), seen.area().height()));
            page.perform(&[view.click_pixel((x * width as f32, y * height as f32))], options.paces.after(1)).await?;
            clicked = Some(Instant::now());
        }
    }
    let (game, frame) = (config.game, &config.frame);
    Err(Halt::Page(format!("no board shows in {frame}; see also sites.{game}.rectangle, gates and load")))
}

/// What a round leaves on the page for one that would ask for this.
fn note(round: &Round<'_>, config: &Config, asked: &[(&str, String)]) -> String {
    format!("{} {asked:?} {}", config.game, round.site.address)
}

/// The address is that of the game's own page, which may or may not end in a slash.
async fn open(round: &Round<'_>, config: &Config, asked: &[(&str, String)]) -> Result<(), Halt> {
    let query = asked
        .iter()
        .fold(config.options.query.clone(), |query, (name, value)| query.replace(&format!("{{{name}}}"), value));
    let mut url = round.site.address.0.clone();
    let queries: Vec<_> = url.query().into_iter().chain([query.as_str()]).filter(|query| !query.is_empty()).collect();
    let queries = queries.join("&");
    url.set_query(Some(queries.as_str()).filter(|queries| !queries.is_empty()));
    let mut bare = url.clone();
    bare.set_path(url.path().trim_end_matches('/'));
    let is_file = bare.path().rsplit('/').next().is_some_and(|name| name.contains('.'));
    let mut addresses = if is_file { vec![bare.into(), url.into()] } else { vec![url.into(), bare.into()] };
    addresses.dedup();
    round.site.open_any(&addresses).await?;
    Ok(round.site.page.wait_to_show(&config.frame).await?)
}
