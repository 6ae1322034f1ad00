//! Reads `table.txt` while the crate is compiled, so that a search pays nothing to start.

const TABLE: &[u8] = include_bytes!("table.txt");
const LONGEST_LIST: usize = 15;

pub(super) const COUNT: usize = {
    let (mut count, mut text) = (0, TABLE);
    while let Some((_, rest)) = Row::first_of(text) {
        (count, text) = (count + 1, rest);
    }
    count
};

pub(super) static ROWS: [Row; COUNT] = {
    let mut rows = [Row::first_of(TABLE).expect("the table has rows").0; COUNT];
    let (mut place, mut text) = (0, TABLE);
    while let Some((row, rest)) = Row::first_of(text) {
        assert!(row.allows(&row.default), "a default is out of its range");
        (rows[place], text) = (row, rest);
        place += 1;
    }
    rows
};

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub name: &'static [u8],
    pub default: Numbers,
    pub least: u32,
    pub most: u32,
}

impl Row {
    pub const fn allows(&self, numbers: &Numbers) -> bool {
        let mut rest = numbers.as_slice();
        while let [first, others @ ..] = rest
            && self.least <= *first
            && *first <= self.most
        {
            rest = others;
        }
        rest.is_empty()
    }

    /// The first row of `text`, and the text after it.
    const fn first_of(mut text: &'static [u8]) -> Option<(Self, &'static [u8])> {
        while let [b'#', ..] = text.trim_ascii_start() {
            text = split(text.trim_ascii_start(), b'\n').1;
        }
        let (name, text @ [_, ..]) = split(text.trim_ascii_start(), b' ') else { return None };
        let (default, text) = Numbers::first_of(text);
        let (least, text) = Numbers::first_of(text);
        let (most, text) = Numbers::first_of(text);
        let row = Self { name, default, least: least.numbers[0], most: most.numbers[0] };
        Some((row, split(text, b'\n').1))
    }
}

/// One number or more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    len: u32,
    numbers: [u32; LONGEST_LIST],
}

impl Numbers {
    /// They are parted by commas.
    pub const fn parse(mut text: &[u8]) -> Option<Self> {
        let mut list = Self { len: 0, numbers: [0; LONGEST_LIST] };
        while (list.len as usize) < LONGEST_LIST {
            let (word, rest) = split(text, b',');
            let Ok(digits) = str::from_utf8(word) else { return None };
            let Ok(number) = u32::from_str_radix(digits, 10) else { return None };
            list.numbers[list.len as usize] = number;
            list.len += 1;
            if word.len() == text.len() {
                return Some(list);
            }
            text = rest;
        }
        None
    }

    #[inline]
    pub const fn as_slice(&self) -> &[u32] {
        self.numbers.split_at(self.len as usize).0
    }

    const fn first_of(text: &[u8]) -> (Self, &[u8]) {
        let (word, rest) = split(text.trim_ascii_start(), b' ');
        (Self::parse(word).expect("a row has a default and a range"), rest)
    }
}

pub(super) const fn place_of(name: &[u8]) -> Option<usize> {
    let mut place = 0;
    while place < COUNT {
        if ROWS[place].name.eq_ignore_ascii_case(name) {
            return Some(place);
        }
        place += 1;
    }
    None
}

/// What comes before the first `separator`, and after it.
const fn split(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut place = 0;
    while place < text.len() {
        if text[place] == separator {
            return (text.split_at(place).0, text.split_at(place + 1).1);
        }
        place += 1;
    }
    (text, &[])
}
