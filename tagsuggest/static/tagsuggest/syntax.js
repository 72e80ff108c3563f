// How each kind of input writes a list of tags as text.
//   parse(text)     the tags that the server will read from it
//   spell(tag)      the nearest spelling that the syntax can hold
//   add(text, tag)  the text with one more tag, ready for the user to type on

/** Equal for two spellings of one tag. The server has the last word on this. */
export const tagKey = (tag) => tag.normalize("NFKC").toLowerCase();

const tidy = (tags) => tags.map((tag) => tag.trim().replace(/\s+/g, " ")).filter(Boolean);

function appendAfterComma(text, written) {
  const typed = text.trimEnd();
  return `${typed}${typed ? (typed.endsWith(",") ? " " : ", ") : ""}${written}, `;
}

const space = {
  parse: (text) => tidy(text.split(/\s+/)),
  spell: (tag) => tag.replaceAll(" ", "-"),
  add: (text, tag) => `${text}${/\S$/.test(text) ? " " : ""}${tag} `,
};

const comma = {
  parse: (text) => tidy(text.split(",")),
  spell: (tag) => tag.replace(/\s*,\s*/g, " ").trim(),
  add: appendAfterComma,
};

// One comma outside quotes makes spaces part of tags, so appending could join what was typed.
const taggit = {
  parse(text) {
    const parts = text.split('"');
    const isQuoted = (index) => index % 2 === 1 && index < parts.length - 1;
    const hasComma = parts.some((part, index) => !isQuoted(index) && part.includes(","));
    const separator = hasComma ? "," : " ";
    return parts
      .flatMap((part, index) => (isQuoted(index) ? part : part.split(separator)))
      .map((tag) => tag.trim())
      .filter(Boolean);
  },
  spell: (tag) => tag.replaceAll('"', "'"),
  add: (text, tag) =>
    [...taggit.parse(text), tag].map((each) => (/[ ,]/.test(each) ? `"${each}", ` : `${each}, `)).join(""),
};

export const hostSyntaxes = { space, comma, taggit };

/** TagField's own syntax, as in forms.py. It can hold any tag. */
export const fieldSyntax = {
  parse: (text) =>
    tidy(
      [...text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=[,，]|$)|([^,，]+)/g)].map(
        ([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'),
      ),
    ),
  format: (tags) =>
    tags.map((tag) => (/[,，"]/.test(tag) ? `"${tag.replaceAll('"', '""')}"` : tag)).join(", "),
  /** Whether the text has a comma that ends a tag, rather than one inside quotes. */
  endsTag: (text) => /[,，]/.test(text.replace(/^\s*"(?:[^"]|"")*"?/, "")),
};
