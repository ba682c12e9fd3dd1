/** The list of lessons is plain links. */

document.title = `Lessons · ${document.title}`;
