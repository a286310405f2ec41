//! Plain JS values to and from Rust: objects, vectors and options.

use crate::options::unknown_name;
use crate::{Error, OptionValue, Options, Result, Vec2};
use js_sys::{Array, Object, Reflect, Uint32Array};
use wasm_bindgen::prelude::*;

/// Builds a plain JS object.
pub(crate) struct Record(JsValue);

impl Record {
    pub(crate) fn new() -> Self {
        Self(Object::new().into())
    }

    pub(crate) fn extending(object: JsValue) -> Self {
        Self(object)
    }

    pub(crate) fn with(self, name: &str, value: impl Into<JsValue>) -> Self {
        self.set(name, &value.into());
        self
    }

    pub(crate) fn with_vector(self, name: &str, vector: Vec2) -> Self {
        self.with(name, vector_to_js(vector))
    }

    pub(crate) fn with_numbers(self, numbers: &[(&str, f64)]) -> Self {
        (numbers.iter()).fold(self, |record, &(name, number)| record.with(name, number))
    }

    /// Adds a `Uint32Array` that holds a copy of the items.
    pub(crate) fn with_words<T: bytemuck::Pod>(self, name: &str, items: &[T]) -> Self {
        self.with(name, Uint32Array::from(bytemuck::cast_slice(items)))
    }

    #[inline(never)]
    fn set(&self, name: &str, value: &JsValue) {
        // Setting a field of an object that we made cannot fail.
        let _ = Reflect::set(&self.0, &name.into(), value);
    }
}

impl From<Record> for JsValue {
    fn from(record: Record) -> Self {
        record.0
    }
}

/// A JS array of the items.
pub(crate) fn list<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub(crate) fn vector_to_js(vector: Vec2) -> JsValue {
    list(vector.to_array())
}

/// The error for a value of the wrong type or form.
#[cold]
pub(crate) fn mismatch(name: &str, value: &JsValue, expected: &str) -> Error {
    let found = match to_option_value(value) {
        Some(OptionValue::Unset) => "missing".into(),
        Some(plain) => plain.to_string(),
        None if Array::is_array(value) => "an array".into(),
        None if value.is_object() => "an object".into(),
        None => format!("a {}", value.js_typeof().as_string().unwrap_or_default()),
    };
    Error::invalid(format!("{name} is {found}; it must be {expected}"))
}

/// The items of an array or typed array.
fn items(value: &JsValue) -> Option<impl ExactSizeIterator<Item = JsValue>> {
    if !Array::is_array(value) && !js_sys::ArrayBuffer::is_view(value) {
        return None;
    }
    let length = Reflect::get(value, &"length".into()).ok()?.as_f64()? as u32;
    let item = |index| Reflect::get_u32(value, index).unwrap_or(JsValue::UNDEFINED);
    Some((0..length).map(item))
}

fn to_option_value(value: &JsValue) -> Option<OptionValue> {
    /// More than any option holds, and few enough to print in an error.
    const MAX_NUMBERS: usize = 16;
    if value.is_null_or_undefined() {
        return Some(OptionValue::Unset);
    }
    let numbers = || -> Option<_> {
        let few = items(value).filter(|items| items.len() <= MAX_NUMBERS)?;
        few.map(|item| item.as_f64()).collect()
    };
    (value.as_f64().map(OptionValue::Number))
        .or_else(|| value.as_bool().map(OptionValue::Flag))
        .or_else(|| value.as_string().map(OptionValue::Name))
        .or_else(|| numbers().map(OptionValue::Numbers))
}

/// JS's bit operators give signed numbers, such as `~PLAYER`.
fn unsign_bits(name: &str, value: OptionValue) -> OptionValue {
    match (name, &value) {
        ("category" | "mask", &OptionValue::Number(bits)) if f64::from(bits as i32) == bits => {
            OptionValue::Number((bits as i32).cast_unsigned().into())
        }
        _ => value,
    }
}

/// A type that one field of a JS object can be read as.
pub(crate) trait FromJs: Sized {
    /// `name` is for the error.
    fn from_js(name: &str, value: &JsValue) -> Result<Self>;
}

impl FromJs for JsValue {
    fn from_js(_: &str, value: &JsValue) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromJs for f32 {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        let number = value.as_f64().map(|number| number as f32);
        number.ok_or_else(|| mismatch(name, value, "a number"))
    }
}

impl FromJs for u32 {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        let whole = value.as_f64().filter(|&n| f64::from(n as u32) == n);
        let expected = "a whole number from 0 to 4294967295";
        Ok(whole.ok_or_else(|| mismatch(name, value, expected))? as u32)
    }
}

impl FromJs for String {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        (value.as_string()).ok_or_else(|| mismatch(name, value, "a string"))
    }
}

impl FromJs for Vec2 {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        match to_option_value(value) {
            Some(OptionValue::Numbers(xy)) if xy.len() == 2 => {
                Ok(Vec2::new(xy[0] as f32, xy[1] as f32))
            }
            _ => Err(mismatch(name, value, "two numbers, [x, y]")),
        }
    }
}

/// Reads the fields of a plain JS object. A field that is never asked for is an error at
/// [`finish`](Self::finish), so that a misspelt name is not silently ignored.
pub(crate) struct Fields<'a> {
    /// What the caller knows the object as.
    subject: &'a str,
    unread: Vec<(String, JsValue)>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// `undefined` counts as an empty object, and an `undefined` field as an absent one.
    pub(crate) fn of(subject: &'a str, object: &JsValue) -> Result<Self> {
        let mut unread = Vec::new();
        if !object.is_undefined() {
            let wrong = |_| mismatch(subject, object, "an object with named fields");
            if !object.is_object() || items(object).is_some() {
                return Err(wrong(JsValue::UNDEFINED));
            }
            for key in Reflect::own_keys(object).map_err(wrong)? {
                let value = Reflect::get(object, &key).map_err(wrong)?;
                if !value.is_undefined() {
                    unread.extend(key.as_string().map(|name| (name, value)));
                }
            }
        }
        let known = Vec::new();
        Ok(Self {
            subject,
            unread,
            known,
        })
    }

    fn take(&mut self, name: &'static str) -> Option<JsValue> {
        self.known.push(name);
        let position = self.unread.iter().position(|(key, _)| key == name)?;
        Some(self.unread.remove(position).1)
    }

    pub(crate) fn optional<T: FromJs>(&mut self, name: &'static str) -> Result<Option<T>> {
        let value = self.take(name);
        value.map(|value| T::from_js(name, &value)).transpose()
    }

    pub(crate) fn required<T: FromJs>(&mut self, name: &'static str) -> Result<T> {
        T::from_js(name, &self.take(name).unwrap_or(JsValue::UNDEFINED))
    }

    pub(crate) fn or_default<T: FromJs + Default>(&mut self, name: &'static str) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// Overwrites `field` if the object has it.
    pub(crate) fn read<T: FromJs>(&mut self, name: &'static str, field: &mut T) -> Result<()> {
        if let Some(value) = self.optional(name)? {
            *field = value;
        }
        Ok(())
    }

    /// A required array of at most `limit` items.
    pub(crate) fn array(&mut self, name: &'static str, limit: usize) -> Result<Vec<JsValue>> {
        let value: JsValue = self.required(name)?;
        let items = items(&value).ok_or_else(|| mismatch(name, &value, "an array"))?;
        match items.len() {
            count if count <= limit => Ok(items.collect()),
            count => Err(Error::limit(format!(
                "{count} {name} pass the limit of {limit}; use fewer"
            ))),
        }
    }

    /// Overwrites each option that the object has.
    pub(crate) fn read_options<T: Options>(&mut self, options: &mut T) -> Result<()> {
        for spec in T::specs() {
            if let Some(value) = self.take(spec.name) {
                let expected = "a number, a name, true or false, or a few numbers";
                let plain = to_option_value(&value).map(|plain| unsign_bits(spec.name, plain));
                let plain = plain.ok_or_else(|| mismatch(spec.name, &value, expected))?;
                options.set(spec.name, &plain)?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.unread.first().map_or(Ok(()), |(name, _)| {
            Err(unknown_name("option", name, &mut self.known.into_iter()).about(self.subject))
        })
    }
}

/// `options`, with each field that the JS object has overwritten.
pub(crate) fn options_from_js<T: Options>(
    subject: &str,
    mut options: T,
    object: &JsValue,
) -> Result<T> {
    let mut fields = Fields::of(subject, object)?;
    fields.read_options(&mut options)?;
    fields.finish().map(|()| options)
}

pub(crate) fn options_to_js<T: Options>(options: &T) -> Record {
    T::specs().iter().fold(Record::new(), |record, spec| {
        let value = match (spec.get)(options) {
            OptionValue::Unset => JsValue::NULL,
            OptionValue::Flag(flag) => flag.into(),
            OptionValue::Number(number) => number.into(),
            OptionValue::Name(name) => name.into(),
            OptionValue::Numbers(numbers) => list(numbers),
        };
        record.with(spec.name, value)
    })
}
