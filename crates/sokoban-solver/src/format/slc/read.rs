//! Reads SLC as a stream of events, so that neither depth nor size needs a tree.

use grid_core::text::TextError;
use quick_xml::events::{BytesStart, Event};

use super::PROPERTIES;
use super::entities::Entities;
use crate::format::about::{add_line, non_empty, one_line, trim_end};
use crate::format::board::BoardText;
use crate::format::{About, Puzzle};

/// Goes through the whole text once, to refuse it if it is not well formed and to find what it says
/// of itself, which may stand anywhere.
pub(in crate::format) fn read(text: &str) -> Result<(About, Puzzles<'_>), TextError> {
    let (mut trial, mut has_level) = (Puzzles::new(text), false);
    while trial.try_next()?.is_some() {
        has_level = true;
    }
    if trial.builder.depth > 0 {
        let end = text.trim_end().len();
        return Err(TextError::at_offset(text, end, "bad XML: the file ends inside an element"));
    }
    if !has_level {
        return Err(TextError::new("this XML has no <Level> element, so it is not an SLC file"));
    }
    Ok((trial.builder.about, Puzzles::new(text)))
}

#[derive(Clone)]
pub(in crate::format) struct Puzzles<'a> {
    xml: quick_xml::Reader<&'a [u8]>,
    builder: Builder,
    place: Place<'a>,
}

impl<'a> Puzzles<'a> {
    fn new(text: &'a str) -> Self {
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        xml.config_mut().allow_dangling_amp = true;
        let place = Place { text, offset: 0, line: 1, columns_before: 0 };
        Self { xml, builder: Builder::default(), place }
    }

    fn try_next(&mut self) -> Result<Option<Puzzle>, TextError> {
        let Self { xml, builder, place } = self;
        let text = place.text;
        while builder.finished.is_none() {
            let start = xml.buffer_position() as usize;
            let event = xml.read_event().map_err(|error| {
                let offset = xml.error_position() as usize;
                TextError::at_offset(text, offset, format!("bad XML: {error}"))
            })?;
            if event == Event::Eof {
                break;
            }
            place.advance_to(xml.buffer_position() as usize);
            builder
                .take(event, *place)
                .map_err(|cause| TextError::at_offset(text, start, cause))?;
        }
        Ok(builder.finished.take())
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        self.try_next().expect("the text was read once without a fault")
    }
}

/// A line and column, kept up as the reader moves on.
#[derive(Clone, Copy)]
struct Place<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    columns_before: usize,
}

impl Place<'_> {
    fn advance_to(&mut self, offset: usize) {
        let offset = self.text.floor_char_boundary(offset);
        for symbol in self.text[self.offset..offset].chars() {
            self.line += usize::from(symbol == '\n');
            self.columns_before = if symbol == '\n' { 0 } else { self.columns_before + 1 };
        }
        self.offset = offset;
    }
}

#[derive(Clone, Default)]
struct Builder {
    about: About,
    /// The level that has just closed.
    finished: Option<Puzzle>,
    entities: Entities,
    depth: usize,
    /// The text of the element being read, and its line and the columns before it.
    content: String,
    content_place: (usize, usize),
    level: Option<OpenLevel>,
}

#[derive(Clone)]
struct OpenLevel {
    about: About,
    place: (usize, usize),
    rows: String,
    row_places: Vec<(usize, usize)>,
}

impl Builder {
    fn take(&mut self, event: Event<'_>, after: Place<'_>) -> Result<(), String> {
        match event {
            Event::DocType(doctype) => self.entities.declare(&doctype)?,
            Event::Start(element) => {
                self.depth += 1;
                self.content.clear();
                self.content_place = (after.line, after.columns_before);
                self.open(&element)?;
            }
            Event::End(element) => {
                self.depth -= 1;
                self.close(element.local_name().as_ref());
                self.content.clear();
            }
            Event::Text(raw) => self.content.push_str(&raw),
            Event::CData(raw) => self.content.push_str(&raw),
            Event::GeneralRef(name) => self.entities.resolve(&name, &mut self.content)?,
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, element: &BytesStart<'_>) -> Result<(), String> {
        match element.local_name().as_ref() {
            "LevelCollection" => self.about.author = self.attribute(element, "Copyright")?,
            "Level" => {
                let (title, author) =
                    (self.attribute(element, "Id")?, self.attribute(element, "Copyright")?);
                self.level = Some(OpenLevel {
                    about: About { title, author, notes: String::new() },
                    place: self.content_place,
                    rows: String::new(),
                    row_places: Vec::new(),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        let about = &mut self.about;
        match (name, &mut self.level) {
            ("L", Some(level)) => {
                level.rows.extend([self.content.replace(['\n', '\r'], "").as_str(), "\n"]);
                level.row_places.push(self.content_place);
            }
            ("Level", level) => self.finished = level.take().map(OpenLevel::finish),
            ("Title", None) => about.title = non_empty(&one_line(&self.content)),
            ("Description", None) => add_text(&mut about.notes, &self.content),
            // Email, Url, and whatever a program has added to the format.
            (_, level) if !self.content.trim().is_empty() => {
                let key = PROPERTIES.iter().find(|(element, _)| *element == name);
                let note = format!("{}: {}", key.map_or(name, |key| key.1), self.content.trim());
                add_text(&mut level.as_mut().map_or(about, |level| &mut level.about).notes, &note);
            }
            _ => {}
        }
    }

    fn attribute(
        &mut self,
        element: &BytesStart<'_>,
        name: &str,
    ) -> Result<Option<String>, String> {
        let found = element.try_get_attribute(name).map_err(|error| format!("bad XML: {error}"))?;
        let mut value = String::new();
        if let Some(attribute) = found {
            self.entities.expand(&attribute.value, &mut value)?;
        }
        Ok(non_empty(&one_line(&value)))
    }
}

impl OpenLevel {
    fn finish(mut self) -> Puzzle {
        if self.row_places.is_empty() {
            self.row_places.push(self.place);
        }
        let board = BoardText::from_pieces(self.rows, self.row_places);
        Puzzle { about: self.about, ..Puzzle::with_board(board) }
    }
}

fn add_text(notes: &mut String, text: &str) {
    text.trim().lines().flat_map(|line| line.split('\r')).for_each(|line| add_line(notes, line));
    trim_end(notes);
}
