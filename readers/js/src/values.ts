import { damaged } from "./error.js";
import * as fb from "./generated/fabled_generated.js";

/** Undefined stands for a value that was not given. */
export type Scalar = string | number | boolean | undefined;

/** What the first codes of a `ValueList` stand for. Its numbers follow, and then its texts. */
const FIXED_CODES = [undefined, false, true];

export function scalarOf(value: fb.Value | null): Scalar {
  switch (value?.type()) {
    case fb.ValueType.String:
      return value.text() ?? "";
    case fb.ValueType.Number:
      return value.number();
    case fb.ValueType.Boolean:
      return value.boolean();
    default:
      return undefined;
  }
}

/** `count` values from `first` on; by default all. */
export function scalarsOf(list: fb.ValueList | null, first = 0, count?: number): Scalar[] {
  const codes = list?.byteCodesArray() ?? list?.shortCodesArray() ?? list?.intCodesArray() ?? [];
  const end = count === undefined ? codes.length : first + count;
  if (end > codes.length) throw damaged("a list of values is too short");
  return list ? Array.from(codes.slice(first, end), (code) => scalarWithCode(list, code)) : [];
}

function scalarWithCode(list: fb.ValueList, code: number): Scalar {
  if (code < FIXED_CODES.length) return FIXED_CODES[code];
  const number = code - FIXED_CODES.length;
  if (number < list.numbersLength()) return list.numbers(number) ?? 0;
  const text = number - list.numbersLength();
  if (text < list.textsLength()) return list.texts(text);
  throw damaged("a list of values has an unknown code");
}
