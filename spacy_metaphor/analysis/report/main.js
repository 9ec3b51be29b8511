// The controls.

function apply(threshold, contentOnly) {
  Object.assign(settings, { threshold, contentOnly });
  byId("threshold").value = threshold;
  byId("threshold-value").value = threshold.toFixed(2);
  byId("content-only").checked = contentOnly;
  recount();
  showSummary();
  showPage();
}

byId("threshold").min = study.min_novelty === null ? study.least_score : study.threshold;
byId("threshold").oninput = (event) => apply(Number(event.target.value), settings.contentOnly);
byId("content-only").onchange = (event) => apply(settings.threshold, event.target.checked);
byId("reset").onclick = () => apply(study.threshold, study.content_words_only);
byId("controls").onsubmit = (event) => event.preventDefault();
byId("find").oninput = byId("order").onchange = showDocuments;
byId("close-lines").onclick = () => openLines(null);
byId("previous").onclick = () => stepToMetaphor(-1);
byId("next").onclick = () => stepToMetaphor(1);
document.onkeydown = (event) => {
  const typing = event.target.matches("select, [type=search], [type=number]");
  const step = { n: 1, p: -1 }[event.key];
  if (step && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) stepToMetaphor(step);
};

byId("density-title").append(
  study.group_by ? `Density by ${study.group_by} ` : "Density ",
  element("small", {}, "metaphors per 100 words"),
);
byId("by-document").open = !study.group_by;
byId("by-document").classList.toggle("alone", !study.group_by);

const duplicates = sum(docs, (doc) => doc.duplicateOf !== null);
byId("about").append(
  `Made by spacy-metaphor with the model ${study.model}, at threshold ${study.threshold.toFixed(2)}`,
  study.min_novelty === null ? ". " : ` and least novelty ${study.min_novelty}. `,
  duplicates ? `${counted(duplicates, "duplicate document")} counted. ` : "",
  study.group_by ? `Intervals treat the document as the unit, and need ${FEWEST_DOCUMENTS} documents. ` : "",
  "The figures take the model’s verdicts as true, and it errs more in some genres than in others: ",
  "test it on your texts with ",
  element("code", {}, "spacy-metaphor sample"),
  ".",
);

apply(settings.threshold, settings.contentOnly);
