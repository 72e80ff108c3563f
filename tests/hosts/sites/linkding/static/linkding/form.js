// The tag input appears after the page has loaded, and the title is filled in from the URL.
addEventListener("load", () => {
  setTimeout(() => {
    document.querySelector("tag-input").innerHTML = '<input id="id_tag_string" name="tags">';
  }, 100);
  const { url, title } = document.forms[0].elements;
  url.addEventListener("input", () =>
    setTimeout(() => {
      title.value = url.value.split("/").pop().replaceAll("-", " ");
      title.dispatchEvent(new Event("value-changed"));
    }, 300),
  );
});
