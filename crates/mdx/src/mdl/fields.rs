//! What the general descriptors mean in text.

use std::convert::identity;

use super::{LossKind, Outcome, Parser, Printer, Word, literal::Literal, track};
use crate::{document::*, schema::descriptors::*};

/// How a `T` is written in MDL.
pub trait TextField<T> {
    /// Reads whatever stands between a block's keyword and its brace.
    fn parse_title(&self, _value: &mut T, _from: &mut Parser) -> Outcome {
        Ok(())
    }

    /// If `word` is one of the field's keywords, reads what follows it. Says whether it was.
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool>;

    fn title<'v>(&self, _value: &'v T) -> Option<&'v Name> {
        None
    }

    /// `default` is what a reader is left with if nothing is printed.
    fn print(&self, value: &T, default: &T, out: &mut Printer);

    /// Prints what custom puts at the end of a block.
    fn print_last(&self, _value: &T, _out: &mut Printer) {}
}

/// Implements [`TextField`] as a list of descriptors, taken in turn.
macro_rules! text_fields {
    ($name:ident for $record:ty { $($(self)? $(.$field:ident)? => $descriptor:expr,)* }) => {
        const _: () = {
            use $crate::mdl::{Outcome, Parser, Printer, TextField, Word};

            impl TextField<$record> for $name {
                fn parse_title(&self, record: &mut $record, from: &mut Parser) -> Outcome {
                    $($descriptor.parse_title(&mut (*record)$(.$field)?, from)?;)*
                    Ok(())
                }

                fn parse(&self, record: &mut $record, word: Word, from: &mut Parser) -> Outcome<bool> {
                    $(if $descriptor.parse(&mut (*record)$(.$field)?, word, from)? {
                        return Ok(true);
                    })*
                    Ok(false)
                }

                fn title<'v>(&self, record: &'v $record) -> Option<&'v $crate::Name> {
                    None$(.or($descriptor.title(&(*record)$(.$field)?)))*
                }

                fn print(&self, record: &$record, default: &$record, out: &mut Printer) {
                    $($descriptor.print(&(*record)$(.$field)?, &(*default)$(.$field)?, out);)*
                }

                fn print_last(&self, record: &$record, out: &mut Printer) {
                    $($descriptor.print_last(&(*record)$(.$field)?, out);)*
                }
            }
        };
    };
}
pub(crate) use text_fields;

impl Word<'_> {
    /// Runs `read` if this is `keyword`, and says whether it was.
    #[inline]
    pub fn introduces(&self, keyword: &str, read: impl FnOnce() -> Outcome) -> Outcome<bool> {
        if self.is(keyword) { read().map(|()| true) } else { Ok(false) }
    }
}

impl<T: Literal> TextField<T> for Value {
    #[inline]
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || T::parse(from).map(|read| *value = read))
    }

    fn print(&self, value: &T, _: &T, out: &mut Printer) {
        out.field(self.0, value);
    }
}

impl<T: Literal + PartialEq> TextField<T> for Optional {
    #[inline]
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        Value(self.0).parse(value, word, from)
    }

    fn print(&self, value: &T, default: &T, out: &mut Printer) {
        if value != default {
            out.field(self.0, value);
        }
    }
}

impl<T: Literal + PartialEq> TextField<T> for Unwritten {
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        Value(self.0).parse(value, word, from)
    }

    fn print(&self, value: &T, default: &T, out: &mut Printer) {
        if value != default {
            out.lose(LossKind::UnwrittenField, self.0);
        }
    }
}

impl<I: Id> TextField<Option<I>> for IdOr {
    fn parse(&self, id: &mut Option<I>, word: Word, from: &mut Parser) -> Outcome<bool> {
        Value(self.0).parse(id, word, from)
    }

    fn print(&self, id: &Option<I>, _: &Option<I>, out: &mut Printer) {
        match id {
            Some(_) => out.field(self.0, id),
            None => out.indent().text(self.0).text(" ").text(self.1).end(),
        }
    }
}

impl TextField<Name> for Title {
    fn parse_title(&self, name: &mut Name, from: &mut Parser) -> Outcome {
        if from.peek() != Some(b'{') {
            *name = Name::parse(from)?;
        }
        Ok(())
    }

    fn parse(&self, _: &mut Name, _: Word, _: &mut Parser) -> Outcome<bool> {
        Ok(false)
    }

    fn title<'v>(&self, name: &'v Name) -> Option<&'v Name> {
        Some(name)
    }

    fn print(&self, _: &Name, _: &Name, _: &mut Printer) {}
}

impl TextField<bool> for Switch {
    fn parse(&self, value: &mut bool, word: Word, from: &mut Parser) -> Outcome<bool> {
        // Some tools give the word a number, as in `Squirt 1`.
        word.introduces(self.0, || {
            from.declared().map(|number| *value = number.is_none_or(|it| it.count != 0))
        })
    }

    fn print(&self, value: &bool, _: &bool, out: &mut Printer) {
        if *value {
            out.flag(self.0);
        }
    }
}

impl<T: Copy + From<u32> + Into<u32>> TextField<T> for Choice {
    #[inline]
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        let code = match self.keyword {
            Some(keyword) => word.is(keyword).then(|| from.one_of(self.words)).transpose()?,
            None => self.words.iter().position(|choice| word.is(choice)),
        };
        Ok(code.map(|code| *value = T::from(code as u32)).is_some())
    }

    fn print(&self, value: &T, _: &T, out: &mut Printer) {
        let code: u32 = (*value).into();
        let word = self.words.get(code as usize).unwrap_or_else(|| {
            out.lose(LossKind::UnknownCode, &format!("{code} as {}", self.words[self.fallback]));
            &self.words[self.fallback]
        });
        match self.keyword {
            Some(keyword) => out.indent().text(keyword).text(" ").text(word).end(),
            None => out.flag(word),
        }
    }
}

impl<F: bitflags::Flags<Bits = u32> + Copy> TextField<F> for Flags<F> {
    #[inline]
    fn parse(&self, flags: &mut F, word: Word, _: &mut Parser) -> Outcome<bool> {
        let found = self.words.iter().chain(self.aliases).find(|(keyword, _)| word.is(keyword));
        Ok(found.map(|&(_, flag)| flags.insert(flag)).is_some())
    }

    fn print(&self, flags: &F, _: &F, out: &mut Printer) {
        let mut unsaid = flags.difference(self.elsewhere);
        for &(word, flag) in self.words.iter().filter(|(_, flag)| flags.contains(*flag)) {
            out.flag(word);
            unsaid.remove(flag);
        }
        if !unsaid.is_empty() {
            out.lose(LossKind::UnknownFlags, &format!("{:#x}", unsaid.bits()));
        }
    }
}

impl<T: Literal + Keyed> TextField<Option<Track<T>>> for Keys {
    #[inline]
    fn parse(&self, slot: &mut Option<Track<T>>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || {
            if track::is_next(from) {
                return track::parse(word, slot, from, identity);
            }
            T::parse(from)?;
            from.warn(word.offset, format_args!("{word} can only be a track; this static value is skipped"));
            Ok(())
        })
    }

    fn print(&self, slot: &Option<Track<T>>, _: &Option<Track<T>>, out: &mut Printer) {
        if let Some(track) = slot {
            track::print(self.0, track, out, identity);
        }
    }
}

impl<T: Literal + Keyed> TextField<Animated<T>> for Animatable {
    #[inline]
    fn parse(&self, animated: &mut Animated<T>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || parse_animated(animated, word, from, identity))
    }

    fn print(&self, animated: &Animated<T>, default: &Animated<T>, out: &mut Printer) {
        print_animated(self.0, animated, default, out, identity);
    }
}

impl TextField<Animated<Rgb>> for Color {
    #[inline]
    fn parse(&self, color: &mut Animated<Rgb>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || parse_animated(color, word, from, swap_red_and_blue))
    }

    fn print(&self, color: &Animated<Rgb>, default: &Animated<Rgb>, out: &mut Printer) {
        print_animated(self.0, color, default, out, swap_red_and_blue);
    }
}

fn parse_animated<T: Literal + Keyed>(
    animated: &mut Animated<T>,
    word: Word,
    from: &mut Parser,
    convert: impl Fn(T) -> T,
) -> Outcome {
    if track::is_next(from) {
        return track::parse(word, &mut animated.track, from, convert);
    }
    let value = convert(T::parse(from)?);
    // Tools for later versions name a texture slot, as in `TextureID 3 <= 0`. Version 800 has only the first.
    if from.accept(b'<') {
        from.expect(b'=')?;
        if from.bits()? != 0 {
            from.warn(word.offset, "version 800 has only texture slot 0; this one is skipped");
            return Ok(());
        }
    }
    animated.value = value;
    Ok(())
}

fn print_animated<T: Literal + Keyed>(
    keyword: Keyword,
    animated: &Animated<T>,
    default: &Animated<T>,
    out: &mut Printer,
    convert: impl Fn(T) -> T,
) {
    let Some(track) = &animated.track else {
        return out.indent().text("static ").text(keyword).text(" ").value(&convert(animated.value)).end();
    };
    if animated.value != default.value {
        out.lose(LossKind::UnusedValue, keyword);
    }
    track::print(keyword, track, out, convert);
}

impl<T, D: TextField<T>> TextField<T> for Block<D> {
    #[inline]
    fn parse(&self, record: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || parse_block(&self.1, record, from))
    }

    fn print(&self, record: &T, default: &T, out: &mut Printer) {
        print_block(self.0, &self.1, record, default, out);
    }
}

impl<T, D: TextField<T>> TextField<T> for Group<D> {
    fn parse(&self, record: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        Ok(word.introduces(self.0, || parse_block(&self.1, record, from))?
            || self.1.parse(record, word, from)?)
    }

    fn print(&self, record: &T, default: &T, out: &mut Printer) {
        print_block(self.0, &self.1, record, default, out);
    }
}

fn parse_block<T>(fields: &impl TextField<T>, record: &mut T, from: &mut Parser) -> Outcome {
    fields.parse_title(record, from)?;
    from.block(|word, from| fields.parse(record, word, from))
}

fn print_block<T>(keyword: Keyword, fields: &impl TextField<T>, record: &T, default: &T, out: &mut Printer) {
    out.named_block(keyword, fields.title(record), &[], |out| {
        fields.print(record, default, out);
        fields.print_last(record, out);
    });
}

/// A descriptor that one keyword introduces, and that can therefore be an item of a list.
pub trait Entry {
    fn keyword(&self) -> Keyword;
}

impl Entry for Value {
    fn keyword(&self) -> Keyword {
        self.0
    }
}

impl Entry for Vectors {
    fn keyword(&self) -> Keyword {
        self.0
    }
}

impl<D> Entry for Block<D> {
    fn keyword(&self) -> Keyword {
        self.0
    }
}

impl<T: Default, D: TextField<T> + Entry> TextField<Vec<T>> for Each<D> {
    #[inline]
    fn parse(&self, items: &mut Vec<T>, word: Word, from: &mut Parser) -> Outcome<bool> {
        if !word.is(self.0.keyword()) {
            return Ok(false);
        }
        from.count_record(word)?;
        self.0.parse(items.push_mut(T::default()), word, from)
    }

    fn print(&self, items: &Vec<T>, _: &Vec<T>, out: &mut Printer) {
        let default = T::default();
        for (index, item) in items.iter().enumerate() {
            out.item = Some(index);
            self.0.print(item, &default, out);
        }
        out.item = None;
    }
}

impl<T, D> TextField<Vec<T>> for Counted<D>
where
    Each<D>: TextField<Vec<T>>,
{
    fn parse(&self, items: &mut Vec<T>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || {
            let (declared, earlier) = (from.declared()?, items.len());
            from.block(|word, from| self.1.parse(items, word, from))?;
            from.check_count(declared, items.len() - earlier);
            Ok(())
        })
    }

    fn print(&self, items: &Vec<T>, default: &Vec<T>, out: &mut Printer) {
        if !items.is_empty() {
            out.block(self.0, &[items.len()], |out| self.1.print(items, default, out));
        }
    }
}

impl<T: Literal> TextField<Vec<T>> for Vectors {
    fn parse(&self, items: &mut Vec<T>, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces(self.0, || {
            let (declared, earlier) = (from.declared()?, items.len());
            items.reserve(from.room_for(declared, "{0,0}".len()));
            from.entries(|from| T::parse(from).map(|item| items.push(item)))?;
            if !from.check_count(declared, items.len() - earlier) && earlier == 0 {
                items.shrink_to_fit();
            }
            Ok(())
        })
    }

    fn print(&self, items: &Vec<T>, _: &Vec<T>, out: &mut Printer) {
        print_rows(self.0, &[items.len()], items, out);
    }
}

/// Prints a block with one value on each line.
pub fn print_rows(keyword: Keyword, counts: &[usize], rows: &[impl Literal], out: &mut Printer) {
    out.block(keyword, counts, |out| rows.iter().for_each(|row| out.indent().value(row).end()));
}

impl<T, B, D: TextField<T>> TextField<T> for Split<B, D> {
    fn parse(&self, value: &mut T, word: Word, from: &mut Parser) -> Outcome<bool> {
        self.1.parse(value, word, from)
    }

    fn print(&self, value: &T, default: &T, out: &mut Printer) {
        self.1.print(value, default, out);
    }
}

impl TextField<Sequence> for Interval {
    fn parse(&self, sequence: &mut Sequence, word: Word, from: &mut Parser) -> Outcome<bool> {
        word.introduces("Interval", || {
            Literal::parse(from).map(|times| [sequence.start, sequence.end] = times)
        })
    }

    fn print(&self, sequence: &Sequence, _: &Sequence, out: &mut Printer) {
        out.field("Interval", &[sequence.start, sequence.end]);
    }
}
