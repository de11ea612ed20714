//! Reads attributes, and the keywords that stand among them.

use super::constants::starts_constant;
use super::cursor::Cursor;
use super::lexer::Kind;
use super::{Linkage, Shape};
use crate::error::{Fallible, Position};

/// A keyword such as `noundef` or `align 4`, or `"key"="value"`.
#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub key: String,
    /// Empty if it has none, or one that nothing reads.
    pub value: String,
    pub is_quoted: bool,
    /// The type of a `byval`.
    pub shape: Option<Shape>,
    pub position: Position,
}

#[derive(Debug, Default)]
pub(crate) struct Attributes(pub Vec<Attribute>);

impl Attributes {
    /// The last with this key.
    pub fn get(&self, key: &str) -> Option<&Attribute> {
        self.0.iter().rfind(|attribute| attribute.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.get(key).map(|attribute| attribute.value.as_str())
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        self.value(key)?.parse().ok()
    }

    /// Takes out those whose keyword is `wanted`.
    pub(super) fn take(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<Attribute> {
        self.0.extract_if(.., |attribute| !attribute.is_quoted && wanted(&attribute.key)).collect()
    }

    pub(super) fn take_linkage(&mut self) -> Linkage {
        let meaning = |word: &str| match word {
            "external" => Some(Linkage::External),
            "private" | "internal" => Some(Linkage::Internal),
            "weak" | "weak_odr" | "linkonce" | "linkonce_odr" | "common" => Some(Linkage::Weak),
            "available_externally" => Some(Linkage::Elsewhere),
            _ => None,
        };
        let words = self.take(|word| meaning(word).is_some());
        words.first().and_then(|word| meaning(&word.key)).unwrap_or(Linkage::External)
    }

    /// `None` for the default convention.
    pub(super) fn take_convention(&mut self) -> Option<String> {
        const PREFIXES: [&str; 4] = ["cc", "amdgpu_", "ptx_", "spir_"];
        let is_convention = |word: &str| {
            word.ends_with("cc") || PREFIXES.iter().any(|start| word.starts_with(start))
        };
        let Attribute { key, value, .. } = self.take(is_convention).pop()?;
        Some(key + &value).filter(|name| !matches!(name.as_str(), "ccc" | "cc0"))
    }
}

impl Cursor<'_> {
    /// Reads the keywords before a result's type, or between a parameter's type and its name or value.
    pub fn slot_attributes(&mut self) -> Fallible<Attributes> {
        self.attributes_while(|cursor| match cursor.peek().kind {
            Kind::Word => !cursor.is_at_type() && !starts_constant(cursor.peek().text),
            kind => kind == Kind::String,
        })
    }

    /// Reads attributes and groups of them, for as long as `goes_on`.
    pub fn attributes_while(&mut self, goes_on: impl Fn(&Self) -> bool) -> Fallible<Attributes> {
        let mut attributes = Vec::new();
        while goes_on(self) {
            if self.peek().kind != Kind::Named('#') {
                attributes.push(self.attribute()?);
                continue;
            }
            let name = self.advance();
            for tokens in self.index.groups.get(name.text).into_iter().flatten() {
                attributes.extend(self.at(tokens).attribute_group()?);
            }
        }
        Ok(Attributes(attributes))
    }

    pub fn attribute_group(&mut self) -> Fallible<Vec<Attribute>> {
        self.expect("{")?;
        let mut attributes = Vec::new();
        while !self.eat("}") {
            attributes.push(self.attribute()?);
        }
        Ok(attributes)
    }

    pub fn attribute(&mut self) -> Fallible<Attribute> {
        let is_quoted = self.peek().kind == Kind::String;
        let token =
            if is_quoted { self.advance() } else { self.expect_kind(Kind::Word, "an attribute")? };
        let (mut value, mut shape) = (String::new(), None);
        match token.text {
            _ if is_quoted && self.eat("=") => {
                value = self.expect_kind(Kind::String, "a string")?.content();
            }
            _ if is_quoted => {}
            "align" | "alignstack" => value = self.argument(Self::alignment)?.to_string(),
            "cc" | "addrspace" => value = self.argument(Self::number::<u32>)?.to_string(),
            "section" | "partition" | "gc" | "code_model" => {
                value = self.expect_kind(Kind::String, "a string")?.content();
            }
            "byval" => shape = Some(self.argument(Self::shape)?),
            "comdat" if self.is_at("(") => {
                value = self.argument(|c| c.expect_kind(Kind::Named('$'), "a comdat"))?.content();
            }
            // A value follows these, which would be taken for more attributes.
            "prefix" | "prologue" | "personality" => {
                return Err(token.position.error(format!("`{}` is not supported", token.text)));
            }
            _ if self.is_at("(") => self.skip()?,
            _ => {}
        }
        Ok(Attribute { key: token.content(), value, is_quoted, shape, position: token.position })
    }

    /// What follows a keyword: alone, after `=`, or in parentheses.
    fn argument<T>(&mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let has_parentheses = !self.eat("=") && self.eat("(");
        let argument = read(self)?;
        if has_parentheses {
            self.expect(")")?;
        }
        Ok(argument)
    }
}
