//! Drawings in millimetres as the pages of a PDF. Text is in Helvetica, which every reader has.

use encoding_rs::WINDOWS_1252;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::drawing::{Anchor, Drawing, Element, Point, point};

const POINTS_PER_MM: f32 = 72.0 / 25.4;
/// A Bézier curve is nearest to a quarter circle with handles this far from its corner, in radii.
const HANDLE_INSET: f64 = 0.4477;
const REGULAR: Name = Name(b"Helvetica");
const BOLD: Name = Name(b"Helvetica-Bold");

/// Whether the standard fonts have `character`.
pub(super) fn can_show(character: char) -> bool {
    let (_, _, is_missing) = WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4]));
    !is_missing && !character.is_control()
}

/// In ems: exact for digits, and otherwise a little too much.
pub(super) fn text_width(text: &str) -> f64 {
    let width = |character: char| match character {
        '0'..='9' => 0.556,
        ' ' | 'i' | 'l' | 'j' | 'I' | '.' | ',' => 0.28,
        'm' | 'w' | 'M' | 'W' | 'æ' | 'œ' | '%' | '¼' | '½' | '¾' => 0.95,
        '@' | 'Æ' | 'Œ' | '—' | '…' | '™' | '‰' => 1.0,
        _ if character.is_lowercase() => 0.61,
        _ => 0.78,
    };
    text.chars().map(width).sum()
}

/// `text` in lines of at most `ems`, broken at spaces where it has them.
pub(super) fn wrapped(mut text: &str, ems: f64) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut line = start_of(text, ems);
        if line.len() < text.len() {
            line = line.rsplit_once(' ').map_or(line, |it| it.0);
        }
        lines.push(line);
        text = text[line.len()..].trim_start();
    }
    lines
}

/// `text`, or as much as fits in `ems` with an ellipsis.
pub(super) fn shortened(text: &str, ems: f64) -> String {
    match start_of(text, ems) == text {
        true => text.to_owned(),
        false => format!("{}…", start_of(text, ems - text_width("…"))),
    }
}

/// As much of `text` as fits in `ems`, and at least a character.
fn start_of(text: &str, ems: f64) -> &str {
    // A text that is scaled to fit must do so, whatever the rounding.
    let mut room = ems + 1e-6;
    let mut characters = text.char_indices();
    let past = characters.find(|&(at, character)| {
        room -= text_width(character.encode_utf8(&mut [0; 4]));
        room < 0.0 && at > 0
    });
    &text[..past.map_or(text.len(), |it| it.0)]
}

pub(super) fn write(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let mut next_id = Ref::new(1);
    let mut pdf = Pdf::new();
    let tree = next_id.bump();
    pdf.catalog(next_id.bump()).pages(tree);
    pdf.document_info(next_id.bump()).title(TextStr(title));
    let fonts = [REGULAR, BOLD].map(|name| (name, next_id.bump()));
    for (name, id) in fonts {
        pdf.type1_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut page_ids = Vec::new();
    for drawing in pages {
        let page_id = next_id.bump();
        let content_id = next_id.bump();
        let width = drawing.width as f32 * POINTS_PER_MM;
        let height = drawing.height as f32 * POINTS_PER_MM;
        let mut page = pdf.page(page_id);
        page.parent(tree)
            .contents(content_id)
            .media_box(Rect::new(0.0, 0.0, width, height));
        page.resources().fonts().pairs(fonts);
        page.finish();

        let mut content = Content::new();
        content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, height]);
        for element in &drawing.elements {
            draw(&mut content, element);
        }
        pdf.stream(content_id, &content.finish());
        page_ids.push(page_id);
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.finish()
}

/// Booklets are in black, with lines in shades of grey.
fn draw(content: &mut Content, element: &Element) {
    match *element {
        Element::Block {
            corner,
            width,
            height,
            radius,
            ..
        } => {
            let far = point(corner.x + width, corner.y + height);
            trace_block(content, corner, far, radius);
            content.fill_nonzero();
        }
        Element::Polygon(ref points) => {
            trace(content, points);
            content.fill_nonzero();
        }
        Element::Lines {
            ref lines,
            width,
            colour,
        } => {
            content
                .set_line_width(rounded(width))
                .set_stroke_gray((colour.0 & 0xff) as f32 / 255.0);
            for line in lines {
                trace(content, line);
                content.stroke();
            }
        }
        Element::Text {
            at,
            size,
            anchor,
            is_bold,
            content: ref text,
        } => {
            let x = match anchor {
                Anchor::Start => at.x,
                Anchor::End => at.x - size * text_width(text),
                Anchor::Middle => at.x - size * text_width(text) / 2.0,
            };
            content
                .begin_text()
                .set_font(if is_bold { BOLD } else { REGULAR }, rounded(size));
            // The page is flipped, so the letters are flipped back.
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(x), rounded(at.y)]);
            content.show(Str(&WINDOWS_1252.encode(text).0)).end_text();
        }
    }
}

fn trace(content: &mut Content, points: &[Point]) {
    for (index, it) in points.iter().enumerate() {
        match index {
            0 => content.move_to(rounded(it.x), rounded(it.y)),
            _ => content.line_to(rounded(it.x), rounded(it.y)),
        };
    }
}

/// Goes round clockwise, with a curve at each corner.
fn trace_block(content: &mut Content, near: Point, far: Point, radius: f64) {
    let corners = [point(far.x, near.y), far, point(near.x, far.y), near];
    let headings = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
    content.move_to(rounded(near.x + radius), rounded(near.y));
    for (corner, turn) in corners.into_iter().zip(headings.windows(2)) {
        let from_corner = |(right, down): (f64, f64), radii: f64| {
            [
                corner.x + right * radii * radius,
                corner.y + down * radii * radius,
            ]
            .map(rounded)
        };
        let [x0, y0] = from_corner(turn[0], -1.0);
        let [x1, y1] = from_corner(turn[0], -HANDLE_INSET);
        let [x2, y2] = from_corner(turn[1], HANDLE_INSET);
        let [x3, y3] = from_corner(turn[1], 1.0);
        content.line_to(x0, y0);
        if radius > 0.0 {
            content.cubic_to(x1, y1, x2, y2, x3, y3);
        }
    }
}

/// To a hundredth of a millimetre, which keeps the file small.
fn rounded(millimetres: f64) -> f32 {
    ((millimetres * 100.0).round() / 100.0) as f32
}

#[cfg(test)]
#[test]
fn long_text_is_wrapped_or_cut_to_its_width() {
    assert_eq!(
        wrapped("1234 56 789012345", 4.0),
        ["1234 56", "7890123", "45"]
    );
    assert_eq!(shortened("123456789", 4.0), "12345…");
    assert_eq!(shortened("1234567", 4.0), "1234567");
}
