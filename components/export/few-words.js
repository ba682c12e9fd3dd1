((listed) => {
  const asked = new URLSearchParams(location.search).get("lang") || "";
  const wishes = [asked].concat(navigator.languages).map((each) => each.toLowerCase());
  const near = (wish) =>
    [wish, wish.split("-")[0]].find((code) => Object.keys(listed).includes(code));
  return listed[wishes.map(near).find(Boolean) || "en"];
})(LISTED);
