// Follow the theme chosen in the console. Not a module, so that it runs before the first paint.
for (const theme of ["light", "dark"]) {
  if (localStorage.getItem("adminTheme") === JSON.stringify(theme)) {
    document.documentElement.style.colorScheme = theme;
  }
}
