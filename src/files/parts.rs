//! Refusing a page or some JSON before it is parsed, if it has too many parts. Each takes many times its bytes.

const MAX_VALUES: usize = 500_000;
const MAX_TAGS: usize = 200_000;

/// Reading a tag takes time with its depth.
const MAX_DEPTH: usize = 2000;

/// Of a page with the most tags.
const MAX_MEAN_DEPTH: usize = 100;

/// These need no end tag.
const FLAT: &str = "area br col dd dt hr img input li link meta option p param source td th tr track wbr";

pub(super) fn excess_of_values(json: &str) -> Option<String> {
    let values = json.bytes().filter(|sign| b"[{,".contains(sign)).count();
    (values > MAX_VALUES).then(|| format!("a puzzle's JSON may have up to {MAX_VALUES} values"))
}

pub fn excess_of_tags(page: &str) -> Option<String> {
    let (mut tags, mut depth, mut depths) = (0, 0_usize, 0);
    for rest in page.split('<').skip(1) {
        let Some((tag, _)) = rest.split_once('>') else { continue };
        let name = tag.trim_start_matches('/').split_whitespace().next().unwrap_or_default();
        // A script's comparisons are no tags.
        let is_name =
            name.starts_with(char::is_alphabetic) && name.chars().all(|sign| sign.is_alphanumeric() || sign == '-');
        let nests = is_name && !tag.ends_with('/') && !FLAT.split(' ').any(|flat| flat.eq_ignore_ascii_case(name));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(nests.into());
        } else {
            (tags, depth) = (tags + 1, depth + usize::from(nests));
            depths += depth;
        }
        if tags > MAX_TAGS || depth > MAX_DEPTH {
            return Some(format!("a page may have up to {MAX_TAGS} tags, nested {MAX_DEPTH} deep"));
        } else if depths > MAX_TAGS * MAX_MEAN_DEPTH {
            return Some(format!("the depths of a page's tags may add up to {}", MAX_TAGS * MAX_MEAN_DEPTH));
        }
    }
    None
}
