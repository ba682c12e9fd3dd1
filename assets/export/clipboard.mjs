/**
 * Returns whether it worked. Browsers keep the clipboard from pages served over plain HTTP.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
