//! From wherever the browser is to a board: a new page, or the banner of the level before.

use std::time::{Duration, Instant};

use super::{Config, Screen, Signs};
use crate::{
    browser::{Stroke, Surface},
    sites::{Halt, LevelNumber, Round},
    vision::{Picture, screen::SeenGame},
};

const GATE_EVERY: Duration = Duration::from_millis(700);

impl<'a> Screen<'a> {
    /// For a game whose variants are levels.
    pub async fn start_level<'site: 'a, Board: Send + 'static>(
        round: &mut Round<'site>,
        config: &'a Config,
        level: LevelNumber,
        reader: fn(&Picture) -> Option<SeenGame<Board>>,
    ) -> Result<(Self, SeenGame<Board>), Halt> {
        let asked = [("level", level.0.to_string())];
        Self::start(round, config, &asked, reader).await
    }

    /// `asked` fills the gaps in the query.
    pub async fn start<'site: 'a, Board: Send + 'static>(
        round: &mut Round<'site>,
        config: &'a Config,
        asked: &[(&str, String)],
        reader: fn(&Picture) -> Option<SeenGame<Board>>,
    ) -> Result<(Self, SeenGame<Board>), Halt> {
        let (page, options, variant) = (round.site.page, &config.options, round.progress.variant.clone());
        let name = |variant: &str| format!("{} {variant} {}", config.game, round.site.address);
        let next = variant.parse().ok().map(|LevelNumber(number)| name(&LevelNumber(number + 1).to_string()));
        if page.take_note().await? != Some(name(&variant)) {
            open(round, config, asked).await?;
        }
        let surface = Surface::new(page, &config.frame);
        let mut screen = Self {
            config,
            surface,
            feed: None,
            corner: (0.0, 0.0),
            transform: None,
            level: None,
            next,
            signs: Signs::default(),
            setbacks: 0,
        };
        round.allow(options.load);
        let (since, mut gates, mut clicked) = (Instant::now(), options.gates.iter().cycle(), None::<Instant>);
        while since.elapsed() < options.load {
            let (reading, banner) = screen.glance(round, reader).await?;
            if let Some(reading) = reading.filter(|_| banner.is_none()) {
                round.give_back(options.load.saturating_sub(since.elapsed()));
                round.progress.is_dealt = true;
                round.progress.variant =
                    reading.level.map_or(variant, |number| LevelNumber(number as usize).to_string());
                screen.level = reading.level;
                return Ok((screen, reading));
            } else if clicked.is_none_or(|clicked| clicked.elapsed() > GATE_EVERY)
                && let Some([x, y]) = gates.next()
            {
                let size =
                    round.progress.picture.as_ref().map_or((0, 0), |seen| (seen.area().width(), seen.area().height()));
                let spot = (screen.corner.0 + x * size.0 as f32, screen.corner.1 + y * size.1 as f32);
                surface.perform(&[Stroke::click(spot)], options.paces.after(1)).await?;
                clicked = Some(Instant::now());
            }
        }
        let (game, frame) = (config.game, &config.frame);
        Err(Halt::Page(format!("no board shows in {frame}; see also sites.{game}.rectangle, gates and load")))
    }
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
