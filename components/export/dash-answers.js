/** Dash's two opening requests have fixed answers. `shell.py` fills them in. */
{
  const { fetch } = window;
  const answers = ANSWERS;
  window.fetch = async (address, options) => {
    const answer = answers[`${address}`.split("/").at(-1)];
    if (!answer) return fetch(address, options);
    return new Response(answer, { headers: { "Content-Type": "application/json" } });
  };
}
