//! Writing a selector for some elements that were found by looking.

use itertools::Itertools;
use scraper::{ElementRef, Html};

use crate::vision::Scene;

/// For the parts of a scene, of which `html` is the source.
pub(super) fn for_parts(html: &str, scene: &Scene, parts: &[usize]) -> Option<String> {
    let page = Html::parse_document(html);
    let element = |&part: &usize| {
        scene
            .places(part)?
            .into_iter()
            .try_fold(page.root_element(), |outer, place| outer.child_elements().nth(place - 1))
    };
    for_elements(&page, &parts.iter().map(element).collect::<Option<Vec<_>>>()?)
}

/// The shortest of some usual forms that matches just these elements, and is likely to on a board of another size.
pub(super) fn for_elements(page: &Html, wanted: &[ElementRef<'_>]) -> Option<String> {
    // The elements, then their parents, and so on, for as long as each has one.
    let levels = std::iter::successors(Some(wanted.to_vec()), |level| {
        level.iter().map(|own| ElementRef::wrap(own.parent()?)).collect()
    });
    let levels = levels.take_while(|level| !level.is_empty()).collect_vec();
    let own = names(levels.first()?);
    let anchors = levels.iter().enumerate().skip(1).filter(|(_, level)| level.iter().all_equal());
    let anchors =
        anchors.flat_map(|(depth, level)| names(level).into_iter().map(move |name| (depth, name))).collect_vec();
    let within = anchors.iter().flat_map(|(_, outer)| own.iter().map(move |own| format!("{outer} {own}")));
    let by_place = anchors.iter().map(|(depth, outer)| {
        [outer.clone()].into_iter().chain(levels[..*depth].iter().rev().map(|level| place(level))).join(" > ")
    });
    let is_exact = |css: &String| {
        scraper::Selector::parse(css).is_ok_and(|css| {
            page.select(&css).map(|own| own.id()).sorted().eq(wanted.iter().map(|own| own.id()).sorted())
        })
    };
    // A bare tag would match more once the page has more on it.
    let has_name = |css: &String| css.contains(['#', '.']);
    let all = own.clone().into_iter().chain(within).chain(by_place).collect_vec();
    all.iter().filter(|css| has_name(css)).chain(&all).find(|css| is_exact(css)).cloned()
}

/// What some elements all are: one id, a tag with a class, or just a tag.
fn names(elements: &[ElementRef<'_>]) -> Vec<String> {
    let is_plain = |name: &&str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign))
    };
    let (first, tag) = (elements[0].value(), tag(elements));
    let id = first.id().filter(|_| elements.iter().all_equal()).filter(is_plain).map(|id| format!("#{id}"));
    let classes = first
        .classes()
        .filter(is_plain)
        .filter(|class| elements.iter().all(|own| own.value().classes().contains(class)));
    id.into_iter().chain(classes.map(|class| format!("{tag}.{class}"))).chain([tag.to_owned()]).collect()
}

fn tag<'e>(elements: &[ElementRef<'e>]) -> &'e str {
    elements.iter().map(|own| own.value().name()).all_equal_value().unwrap_or("*")
}

/// Counted from the nearer end.
fn place(elements: &[ElementRef<'_>]) -> String {
    let before = elements.iter().map(|own| own.prev_siblings().filter_map(ElementRef::wrap).count());
    let after = elements.iter().map(|own| own.next_siblings().filter_map(ElementRef::wrap).count());
    let (Some((first, last)), Some((after, most_after))) =
        (before.minmax().into_option(), after.minmax().into_option())
    else {
        return String::new();
    };
    let bound =
        |kind: &str, skipped: usize| if skipped == 0 { String::new() } else { format!(":{kind}(n+{})", skipped + 1) };
    let place = match (first, after) {
        (0, 0) if last == 0 => String::new(),
        _ if first == last && first <= after => format!(":nth-child({})", first + 1),
        _ if after == most_after => format!(":nth-last-child({})", after + 1),
        _ => [bound("nth-child", first), bound("nth-last-child", after)].concat(),
    };
    format!("{}{place}", tag(elements))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(side: usize) -> Html {
        let row = format!("<tr><td>7</td>{}<td>8</td></tr>", "<td><b class='a'></b></td>".repeat(side));
        Html::parse_document(&format!("<table><tr><td>1</td></tr></table><table id=own>{}</table>", row.repeat(side)))
    }

    #[test]
    fn a_selector_found_on_one_board_fits_another_size() {
        let select = |page: &Html, css: &str| {
            page.select(&scraper::Selector::parse(css).unwrap()).map(|own| own.html()).collect_vec()
        };
        for known in
            ["b", "#own td:last-child", "#own td:first-child", "#own tr:last-child td:not(:first-child, :last-child)"]
        {
            let small = table(4);
            let css =
                for_elements(&small, &small.select(&scraper::Selector::parse(known).unwrap()).collect_vec()).unwrap();
            assert_eq!(select(&table(7), &css), select(&table(7), known), "{css}");
        }
    }
}
