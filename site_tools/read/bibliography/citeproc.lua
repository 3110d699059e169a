-- Run by `pandoc lua`. Reads a request as JSON, and writes each work's entry and citations as JSON.
local request = pandoc.json.decode(io.read("a"), false)
local stringify = pandoc.utils.stringify

local function read(bibtex)
  return pandoc.read(bibtex, "biblatex").meta.references or {}
end

-- The entries that parse, and the lines of those that do not
local faults = pandoc.List()
local function sound(entries, strings, expected)
  return pandoc.List(entries):filter(function(entry)
    local parsed, found = pcall(read, strings .. entry.bibtex)
    if parsed and #found >= expected then return true end
    faults:insert({ line = entry.line, error = parsed and "" or tostring(found) })
  end)
end

local function joined(entries)
  return table.concat(pandoc.List(entries):map(function(entry) return entry.bibtex end))
end

local parsed, references = pcall(read, joined(request.strings) .. joined(request.entries))
if not parsed or #references < #request.entries then
  local strings = joined(sound(request.strings, "", 0))
  references = read(strings .. joined(sound(request.entries, strings, 0)))
end

-- pandoc would drop a command that it does not know, with the words in its braces.
local function words(raw)
  local inside = raw.text:match("{(.*)}") or ""
  local plain = inside:gsub("\\%a+%s*", ""):gsub("[{}]", "")
  return pandoc.Str(plain ~= "" and plain or raw.text:match("%a+") or "")
end

-- A repeated key's entries are the same if they give the same fields.
local by_key, unique, differing = {}, pandoc.List(), pandoc.List()
for _, reference in ipairs(references) do
  for _, name in ipairs({ "url", "doi" }) do
    reference[name] = reference[name] and (stringify(reference[name]):gsub("\\", ""))
  end
  local doi = reference.doi
  reference.doi = doi and (doi:gsub("^https?://[%w.]*doi%.org/", ""):gsub("^[Dd][Oo][Ii]:%s*", ""))
  local key = stringify(reference.id)
  if not by_key[key] then
    by_key[key] = reference
    unique:insert(reference)
  elseif pandoc.Pandoc({}, by_key[key]) ~= pandoc.Pandoc({}, reference) then
    differing:insert(key)
  end
end

-- pandoc hands a title down only between some kinds of entry, and not from @book to @incollection.
for key, part in pairs(by_key) do
  if part.type == "chapter" or part.type == "paper-conference" then
    for _, parent in ipairs(request.parents[key] or {}) do
      part["container-title"] = part["container-title"] or (by_key[parent] or {}).title
    end
  end
end

local keys = pandoc.List(request.keys):filter(function(key) return by_key[key] end)
local paragraphs = pandoc.List()
for _, suffix in ipairs({ {}, { pandoc.Str(","), pandoc.Space(), pandoc.Str(request.place) } }) do
  for _, mode in ipairs({ "AuthorInText", "NormalCitation" }) do
    for _, key in ipairs(keys) do
      paragraphs:insert(pandoc.Para(pandoc.Cite({}, { pandoc.Citation(key, mode, {}, suffix) })))
    end
  end
end
local settings = { references = unique, csl = request.style, lang = request.language }
local document = pandoc.utils.citeproc(pandoc.Pandoc(paragraphs, settings):walk({ RawInline = words }))

-- pandoc prints a formula's TeX if it has a root's bar.
local function without_bars(formula)
  formula.text = formula.text:gsub("\\sqrt%s*(%b{})", function(group)
    return #group > #"{x}" and "\\text{√}(" .. group .. ")" or "\\text{√}" .. group
  end)
  return formula
end

local function written(inlines, format)
  local safe = pandoc.Inlines(inlines):walk({
    RawInline = words,
    Math = without_bars,
    Image = function(image) return image.caption end,
    Link = function(link) return not link.target:match("^https?://") and link.content or nil end,
    Span = function(span) return span.content end,
  })
  local text = pandoc.write(pandoc.Pandoc(pandoc.Plain(safe)), format, { wrap_text = "none" })
  return (text:gsub("%s+$", ""))
end

local works = {}
for at, key in ipairs(keys) do
  local title = pandoc.Inlines(by_key[key].title or {})
  local work = { key = key, position = at, title = written(title, "plain"), forms = {} }
  for form = 0, 3 do
    local cited = written(document.blocks[form * #keys + at].content, "plain")
    work.forms[form + 1] = cited:gsub("%(, " .. request.place, "(" .. request.place) -- with no year
  end
  work.entry, work.html = work.title, written(title, "html") -- if the style has no list
  works[key] = work
end
local list = document.blocks[4 * #keys + 1]
for position, entry in ipairs(list and list.content or {}) do
  local work, inlines = works[entry.identifier:sub(#"ref-" + 1)], pandoc.utils.blocks_to_inlines(entry.content)
  work.position, work.entry, work.html = position, written(inlines, "plain"), written(inlines, "html")
end

local found = keys:map(function(key) return works[key] end)
io.write(pandoc.json.encode({ works = found, faults = faults, differing = differing }))
