/** An address that leads nowhere. */

document.title = `No such page · ${document.title}`;
