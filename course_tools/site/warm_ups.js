// Shows the message that warm_ups.py prepared for the range in which an answer lies.

const NOT_A_NUMBER = "Type a number, such as 0.25 or 1/4.";
const UNKNOWN_MISTAKE = "✗ That is not the answer. Check that it has three digits, or open a hint.";

function parseNumber(text) {
  const plain = text.replaceAll("−", "-").replaceAll(",", ".").replaceAll(/\s/g, "");
  const [numerator, denominator = 1, ...rest] = plain.split("/").map((part) => Number(part || NaN));
  return rest.length ? NaN : numerator / denominator;
}

for (const form of document.querySelectorAll("form.warm-up")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const value = parseNumber(form.elements.answer.value);
    const isMatch = ({ dataset }) => Number(dataset.low) <= value && value <= Number(dataset.high);
    const outcome = [...form.querySelectorAll("template")].find(isMatch);
    const fallback = Number.isFinite(value) ? UNKNOWN_MISTAKE : NOT_A_NUMBER;
    form.querySelector("[aria-live]").replaceChildren(outcome?.content.cloneNode(true) ?? fallback);
  };
}
