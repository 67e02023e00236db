//! Indented text, and the record of what it leaves out.

use super::{Loss, LossKind, Mdl, literal::Literal};
use crate::{Name, schema::descriptors::Keyword};

#[derive(Default)]
pub struct Printer {
    out: Vec<u8>,
    /// The blocks that are open, outermost first.
    open: Vec<Frame>,
    losses: Vec<Loss>,
    /// The place in its list of the item that is about to be printed.
    pub(super) item: Option<usize>,
}

struct Frame {
    keyword: Keyword,
    item: Option<usize>,
    /// Where the block's name lies in the text, quotes and leading space included.
    title: std::ops::Range<usize>,
}

impl Printer {
    pub fn finish(self) -> Mdl {
        Mdl { text: self.out, losses: self.losses }
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.out.reserve(bytes);
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend_from_slice(bytes);
        self
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline]
    pub fn value(&mut self, value: &impl Literal) -> &mut Self {
        value.print(self);
        self
    }

    /// Starts a line.
    #[inline]
    pub fn indent(&mut self) -> &mut Self {
        // Copying a fixed length and cutting it back is faster than copying a varying one.
        let end = self.out.len() + self.open.len();
        self.bytes(&[b'\t'; 8]).out.truncate(end);
        self
    }

    /// Ends a line that holds an entry.
    #[inline]
    pub fn end(&mut self) {
        self.text(",\n");
    }

    pub fn flag(&mut self, word: &str) {
        self.indent().text(word).end();
    }

    #[inline]
    pub fn field(&mut self, keyword: &str, value: &impl Literal) {
        self.indent().text(keyword).text(" ").value(value).end();
    }

    /// Prints `keyword counts… { … }`.
    #[inline]
    pub fn block(&mut self, keyword: Keyword, counts: &[usize], body: impl FnOnce(&mut Self)) {
        self.named_block(keyword, None, counts, body);
    }

    #[inline]
    pub fn named_block(
        &mut self,
        keyword: Keyword,
        name: Option<&Name>,
        counts: &[usize],
        body: impl FnOnce(&mut Self),
    ) {
        self.open_block(keyword, name, counts);
        body(self);
        self.open.pop();
        self.indent().text("}\n");
    }

    fn open_block(&mut self, keyword: Keyword, name: Option<&Name>, counts: &[usize]) {
        let start = self.indent().text(keyword).out.len();
        self.open.push(Frame { keyword, item: self.item.take(), title: start..start });
        if let Some(name) = name {
            let end = self.text(" ").value(name).out.len();
            self.open.last_mut().expect("a block was just opened").title.end = end;
        }
        for &count in counts {
            self.text(" ").text(itoa::Buffer::new().format(count));
        }
        self.text(" {\n");
    }

    /// Notes that something in the current block is not carried. `detail` may be empty.
    #[cold]
    pub fn lose(&mut self, kind: LossKind, detail: &str) {
        if let Some(loss) = self.losses.iter_mut().find(|loss| loss.kind == kind) {
            loss.count += 1;
            return;
        }
        let describe = |frame: &Frame| match frame.item {
            Some(item) if frame.title.is_empty() => format!("{} {item}", frame.keyword),
            _ => frame.keyword.to_owned() + &crate::diagnostic::printable(&self.out[frame.title.clone()]),
        };
        let path: Vec<_> =
            self.open.iter().map(describe).chain((!detail.is_empty()).then(|| detail.to_owned())).collect();
        self.losses.push(Loss { kind, count: 1, first: path.join(" > ") });
    }
}
