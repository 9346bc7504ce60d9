//! How far print is turned, from the bearings between its letters.

use itertools::Itertools;

use crate::vision::Area;

/// More are a pattern or a page of prose, and the first of them tell enough.
const MOST_MARKS: usize = 1500;
const SMALLEST: usize = 7;

/// In radians down to the right, up to an eighth of a circle each way. A letter's nearest neighbour is in its row or
/// in its column, and those bearings are all the same once they are multiplied by four.
pub(super) fn slope_of(marks: &[Area]) -> f32 {
    let size = |mark: &Area| mark.width().max(mark.height());
    let letters = marks.iter().filter(|mark| size(mark) >= SMALLEST).take(MOST_MARKS);
    let letters = letters.map(|mark| (mark.middle(), size(mark) as f32)).collect_vec();
    let pulls = letters.iter().filter_map(|&((x, y), size)| {
        let alike = letters.iter().filter(|(_, other)| (0.6 * size..1.6 * size).contains(other));
        let offsets = alike.map(|&((other_x, other_y), _)| (other_x - x, other_y - y));
        let square = |(x, y): (f32, f32)| x * x + y * y;
        let (x, y) =
            offsets.filter(|&own| square(own) > 0.0).min_by(|&one, &other| square(one).total_cmp(&square(other)))?;
        Some((4.0 * y.atan2(x)).sin_cos())
    });
    let (sines, cosines) = pulls.fold((0.0, 0.0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
    f32::atan2(sines, cosines) / 4.0
}
