//! Choosing a size and a difficulty, and dealing the puzzle.

use askama::Template;
use axum::{
    Form,
    extract::{Query, State},
    response::Response,
};
use itertools::Itertools;
use serde::Deserialize;

use super::{Deal, Shared, Skin, uses_forms};
use crate::{
    arcade::{Quirks, baron::not_found, quirks::Quirk, render},
    puzzles::{Budget, GridPuzzle, Variant},
};

/// The site's values, and their names.
type Options = Vec<(usize, String)>;

#[derive(Template)]
#[template(path = "arcade/grid/pages/links.html")]
struct LinksPage<'a> {
    title: &'a str,
    variants: Vec<String>,
    chosen: String,
    id: &'a str,
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/form.html")]
struct FormPage<'a> {
    title: &'a str,
    sizes: Options,
    difficulties: Options,
    quirks: &'a Quirks,
}

#[derive(Template)]
#[template(path = "arcade/grid/pages/start.html")]
struct StartPage<'a> {
    title: &'a str,
    variant: Variant,
    id: &'a str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Choice {
    /// The start of a variant's name.
    d: String,
    sg: Option<usize>,
    sd: Option<usize>,
}

/// Of the sizes, and of the difficulties. With two of those, the middle one of three is left out.
fn options<P: GridPuzzle>(skin: Skin, quirks: &Quirks) -> [Options; 2] {
    let values = P::SIZES.iter().zip(1..).map(|(&(side, _), place)| if skin.names_sides { side } else { place });
    let mut values = values.collect_vec();
    if quirks.has(Quirk::OtherSizes) {
        values.reverse();
    }
    let sizes = values.into_iter().zip(P::variants().into_iter().filter_map(Variant::size_name).dedup());
    let steps = (1..).step_by(if P::DIFFICULTIES.len() == 2 { 2 } else { 1 });
    [sizes.collect(), steps.zip(P::DIFFICULTIES.iter().map(|&name| name.to_owned())).collect()]
}

pub(super) async fn choose<P: GridPuzzle>(shared: Shared<P>, Query(choice): Query<Choice>) -> Response {
    let (title, quirks, variants) = (shared.stock.title, &shared.quirks, P::variants());
    if uses_forms::<P>() {
        let [sizes, difficulties] = options::<P>(shared.stock, quirks);
        return render(&FormPage { title, sizes, difficulties, quirks });
    }
    let Some(&chosen) = variants.iter().find(|variant| variant.to_string().starts_with(&choice.d)) else {
        return not_found("There is no such difficulty.");
    };
    let variants = variants.iter().map(ToString::to_string).collect();
    render(&LinksPage { title, variants, chosen: chosen.to_string(), id: &deal(&shared, chosen).await })
}

/// The choice comes in the address, or from the form.
pub(super) async fn create<P: GridPuzzle>(shared: Shared<P>, Form(choice): Form<Choice>) -> Response {
    let [sizes, difficulties] = options::<P>(shared.stock, &shared.quirks);
    let name = |options: Options, value: Option<usize>| {
        options.into_iter().find(|own| value.is_none_or(|value| value == own.0)).map(|own| own.1)
    };
    let (size, difficulty) = (name(sizes, choice.sg), name(difficulties, choice.sd));
    match P::variants().into_iter().find(|own| own.size_name() == size && own.difficulty == difficulty.as_deref()) {
        Some(variant) => render(&StartPage { title: shared.stock.title, variant, id: &deal(&shared, variant).await }),
        None => not_found("There is no such size or difficulty."),
    }
}

/// Gives the deal's id. A large board may take a second to make, which must not hold up other pages.
async fn deal<P: GridPuzzle>(State(state): &Shared<P>, variant: Variant) -> String {
    let mut rng = state.deals.lock().rng.fork();
    let made = tokio::task::spawn_blocking(move || {
        let puzzle = P::generate(variant, &mut rng);
        let answer = puzzle.search_once(&Budget::full()).map(|solution| solution.grid.row_texts().concat());
        Deal { puzzle, hash: format!("{:x}", md5::compute(answer.unwrap_or_default())) }
    });
    let deal = made.await.expect("a generator does not panic");
    state.deals.lock().add(|_, _| deal).0.to_owned()
}
