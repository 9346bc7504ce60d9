//! What one layer of a network hands to the next, at some places along a strip.

/// A value, with its index in its column.
type Entry = (u32, f32);

pub(super) struct Columns {
    /// With room to spare after the last.
    entries: Vec<Entry>,
    /// Where the entries of each row of each column begin, and where the last end.
    starts: Vec<usize>,
    /// By its place, where a column's rows are in `starts`.
    first_rows: Vec<usize>,
}

impl Columns {
    pub fn new(places: usize) -> Self {
        Self { entries: Vec::new(), starts: vec![0], first_rows: vec![0; places] }
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
    }

    /// Adds a column with one value in each row.
    pub fn add_whole(&mut self, place: usize, column: &[f32]) {
        let start = self.make_room(place, column.len());
        self.entries[start..]
            .iter_mut()
            .zip((0..).zip(column))
            .for_each(|(own, (index, &value))| *own = (index, value));
        self.starts.extend((start + 1..).take(column.len()));
    }

    /// Adds those of a column's values that are above 0.
    pub fn add_positive(&mut self, place: usize, column: &[f32], row_length: usize) {
        let (mut end, mut index) = (self.make_room(place, column.len()), 0);
        let entries = &mut self.entries[..];
        for row in column.chunks(row_length) {
            // Writing every value and keeping some has no branch to guess wrong.
            for &value in row {
                entries[end] = (index, value);
                (end, index) = (end + usize::from(value > 0.0), index + 1);
            }
            self.starts.push(end);
        }
    }

    #[inline]
    pub fn rows(&self, place: usize, top: usize, count: usize) -> &[Entry] {
        let first = self.first_rows[place] + top;
        &self.entries[self.starts[first]..self.starts[first + count]]
    }

    /// Returns where the new column's entries begin.
    fn make_room(&mut self, place: usize, length: usize) -> usize {
        self.first_rows[place] = self.starts.len() - 1;
        let start = self.starts[self.first_rows[place]];
        self.entries.resize(self.entries.len().max(start + length), (0, 0.0));
        start
    }
}
