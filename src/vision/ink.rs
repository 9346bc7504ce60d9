//! What is printed on one ground, as in a cell or a margin, in whatever colours.

use itertools::Itertools;

use super::{Area, Picture, blobs::blobs, digits::digits, glyphs::digit_at, plane::Plane, quantile};

const FAINTEST: u8 = 34;
const LOWEST_DIGIT: usize = 6;

/// The least chance at which a digit is believed.
const SURE: f32 = 0.5;

/// In digits' heights: the widest single digit, and how far apart the middles of those of one number are at most.
const WIDEST_DIGIT: f32 = 1.1;
const WIDEST_STEP: f32 = 1.02;

pub struct Ink {
    /// How far each pixel is from the ground.
    plane: Plane,
    /// From the left. Rules and frames are not among them.
    marks: Vec<Area>,
    /// Where it is in its picture.
    corner: (usize, usize),
}

impl Ink {
    /// `None` outside the picture.
    pub fn of(picture: &Picture, area: Area) -> Option<Self> {
        Self::on_ground_of(picture, area, area)
    }

    /// With the ground that a part of it has.
    pub fn on_ground_of(picture: &Picture, area: Area, part: Area) -> Option<Self> {
        let area = Some(area.within(picture.area())).filter(|own| own.width().min(own.height()) > 2)?;
        let ground = picture.commonest_colour(part);
        let plane = picture.crop(area).plane(move |own| own.distance(ground));
        let (width, height) = (plane.width, plane.height);
        // Each mark is cut out by its own strength, so that a black rule does not drown a pale digit.
        let mut mask = plane.clone().spread(2, u8::max);
        mask.values
            .iter_mut()
            .zip(&plane.values)
            .for_each(|(near, &own)| *near = u8::from(own >= FAINTEST.max(*near / 8 * 3)));
        let is_frame = |mark: &Area| {
            let (sides, ends) = ([mark.left == 0, mark.right == width], [mark.top == 0, mark.bottom == height]);
            let is_sliver = mark.width() <= 2 && sides.contains(&true) || mark.height() <= 2 && ends.contains(&true);
            let is_ring = mark.width() * 8 > width * 7 && mark.height() * 8 > height * 7;
            is_sliver || is_ring || sides.into_iter().chain(ends).filter(|&touches| touches).count() > 1
        };
        let marks = blobs(mask).into_iter().map(|blob| blob.area).filter(|mark| !is_frame(mark));
        Some(Self { plane, marks: marks.sorted_by_key(|mark| mark.left).collect(), corner: (area.left, area.top) })
    }

    /// The tallest line of marks that crosses the middle.
    fn middle_line(&self) -> Option<Area> {
        let height = self.plane.height;
        let crosses = |mark: &&Area| mark.top * 100 < height * 56 && mark.bottom * 100 > height * 44;
        let tallest = *self.marks.iter().filter(crosses).max_by_key(|mark| mark.height())?;
        let is_level = |mark: &&Area| {
            2 * mark.bottom.min(tallest.bottom).saturating_sub(mark.top.max(tallest.top)) > mark.height()
        };
        let line = self.marks.iter().filter(is_level).filter(|mark| mark.height() * 2 > tallest.height()).copied();
        line.reduce(Area::with).filter(|line| line.height() >= LOWEST_DIGIT.max(height / 7))
    }

    pub fn has_middle_mark(&self) -> bool {
        self.middle_line().is_some()
    }

    /// Empty if nothing is there, and a question mark if that is no number.
    pub fn middle_number(&self) -> String {
        self.middle_line().map(|line| self.number(line).unwrap_or("?".into())).unwrap_or_default()
    }

    /// The chance of each digit, for a cell that has at most one.
    pub fn middle_digit(&self) -> Option<[f32; 10]> {
        self.middle_line().map(|line| digit_at(&self.alone(line), line.height() as f32))
    }

    /// Each number, with its place in the picture. `None` for a mark of a digit's size that is none.
    pub fn numbers(&self) -> Vec<(Area, Option<String>)> {
        let mut numbers: Vec<(Area, Area)> = Vec::new();
        for &mark in self.marks.iter().filter(|mark| mark.height() >= LOWEST_DIGIT) {
            let height = mark.height() as f32;
            let is_next = |(_, last): &&mut (Area, Area)| {
                let step = (mark.left + mark.width().min(mark.height() * 2 / 3) / 2) as f32
                    - (last.right - last.width().min(last.height() * 2 / 3) / 2) as f32;
                last.top.abs_diff(mark.top).max(last.bottom.abs_diff(mark.bottom)) * 3 < mark.height()
                    && step < WIDEST_STEP * height
            };
            match numbers.iter_mut().find(is_next) {
                Some(number) => *number = (number.0.with(mark), mark),
                None => numbers.push((mark, mark)),
            }
        }
        let (left, top) = self.corner;
        let placed = |own: Area| Area {
            left: own.left + left,
            top: own.top + top,
            right: own.right + left,
            bottom: own.bottom + top,
        };
        numbers.into_iter().map(|(own, _)| (placed(own), self.number(own))).collect()
    }

    /// A number and the operation after it, as in the corner of a cage. Empty if there is none.
    pub fn sum(&self) -> String {
        let Some(first) = self.marks.iter().find(|mark| mark.height() >= LOWEST_DIGIT).copied() else {
            return String::new();
        };
        let is_on_line =
            |mark: &&Area| mark.left >= first.left && (first.top..=first.bottom).contains(&(mark.middle().1 as usize));
        let on_line = self.marks.iter().filter(is_on_line).copied().collect_vec();
        let figure = |&mark: &Area| {
            self.number(mark)
                .filter(|_| mark.height().abs_diff(first.height()) * 8 <= first.height() && !self.is_slash(mark))
        };
        let figures = on_line.iter().map_while(figure).collect_vec();
        let operation =
            on_line[figures.len()..].iter().copied().reduce(Area::with).map(|sign| self.operation(sign, first));
        if figures.is_empty() { "?".into() } else { figures.concat().chars().chain(operation).collect() }
    }

    /// Each row of a mark.
    fn rows(&self, mark: Area) -> Vec<Vec<f32>> {
        let row = |y| (mark.left..mark.right).map(|x| f32::from(self.plane.at(x as isize, y as isize))).collect();
        (mark.top..mark.bottom).map(row).collect()
    }

    /// One even stroke from the top right to the bottom left, without the bar of a 7.
    fn is_slash(&self, mark: Area) -> bool {
        let rows = self.rows(mark);
        let weight = |row: &Vec<f32>| row.iter().sum::<f32>();
        let place = |row: &Vec<f32>| {
            row.iter().zip(0..).map(|(ink, x)| ink * (x as f32 + 0.5)).sum::<f32>() / weight(row) / row.len() as f32
        };
        let usual = quantile(rows.iter().map(weight), 0.5);
        rows.len() >= LOWEST_DIGIT
            && place(&rows[1]) > 0.6
            && place(&rows[rows.len() - 2]) < 0.4
            && rows.iter().all(|row| weight(row) < 1.7 * usual)
    }

    /// By where its ink lies beside a digit, since these signs are too small and too plain for a classifier.
    fn operation(&self, sign: Area, digit: Area) -> char {
        let (rows, width, height) = (self.rows(sign), sign.width(), sign.height());
        let weights = rows.iter().map(|row| row.iter().sum::<f32>()).collect_vec();
        let bar = weights.iter().position_max_by(|one, other| one.total_cmp(other)).unwrap_or(0);
        let has_bar = [0, width - 1].iter().all(|&x| rows[bar][x] > 0.4 * weights[bar] / width as f32)
            && (1..height - 1).contains(&bar);
        let stem = |y: usize| rows[y][(width - 1) / 2].max(rows[y][width / 2]);
        if height * 2 < width || height <= 2 {
            '-'
        } else if self.is_slash(sign) {
            '/'
        } else if !has_bar
            || weights[0].max(weights[height - 1]) > 0.55 * weights[bar]
            || digit.middle().1 - sign.middle().1 > 0.13 * digit.height() as f32
        {
            '*'
        } else if (1..height - 1).any(|y| stem(y) < 0.5 * stem(0).max(stem(height - 1))) {
            '/'
        } else {
            '+'
        }
    }

    fn number(&self, line: Area) -> Option<String> {
        let (height, parts) = (
            line.height() as f32,
            self.marks.iter().filter(|mark| line.within(**mark) == **mark && mark.height() * 3 > line.height() * 2),
        );
        let read = |mark: Area| {
            let ink = self.alone(mark);
            let single = digit_at(&ink, height).into_iter().zip(0..).max_by(|one, other| one.0.total_cmp(&other.0));
            match single.filter(|&(chance, _)| chance > SURE && mark.width() as f32 <= WIDEST_DIGIT * height) {
                Some((_, digit)) => Some(format!("{digit}")),
                // Digits that touch.
                None => Some(digits(ink).iter().map(|(digit, _)| digit).join("")).filter(|own| own.len() > 1),
            }
        };
        parts.map(|&mark| read(mark)).collect::<Option<String>>().filter(|number| !number.is_empty())
    }

    /// A mark at full strength, with only blank paper around it.
    fn alone(&self, mark: Area) -> Plane {
        const MARGIN: usize = 3;
        let (width, height) = (mark.width() + 2 * MARGIN, mark.height() + 2 * MARGIN);
        let value = |at: usize| {
            let (x, y) = (at % width, at / width);
            let is_near = (MARGIN - 1..=width - MARGIN).contains(&x) && (MARGIN - 1..=height - MARGIN).contains(&y);
            let own =
                self.plane.at((mark.left + x) as isize - MARGIN as isize, (mark.top + y) as isize - MARGIN as isize);
            if is_near { u32::from(own) } else { 0 }
        };
        let strongest = (0..width * height).map(value).max().unwrap_or(0).max(1);
        Plane { width, height, values: (0..width * height).map(|at| (value(at) * 255 / strongest) as u8).collect() }
    }
}
