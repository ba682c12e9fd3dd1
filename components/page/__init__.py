"""The layout of the page. The browser modules in ``assets`` bring it to life."""
