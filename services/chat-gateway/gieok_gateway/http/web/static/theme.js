// This is a classic script, so that it runs before the first paint and a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const theme = localStorage.getItem("gieok.theme") || (system.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme === "dark" ? "#1a1614" : "#faf5ec");
  };
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
}
