#include "ui/lessons/markdown.h"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "compiler/source/diagnostic.h"

namespace shadestep::ui::lessons {
namespace {

std::string_view decode_entity(std::string_view entity) {
  constexpr std::pair<std::string_view, std::string_view> known[] = {
      {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", "\u00A0"}};
  const auto* const found =
      std::ranges::find_if(known, [&](const auto& each) { return each.first == entity; });
  return found != std::end(known) ? found->second : entity;
}

class MarkdownReader {
 public:
  explicit MarkdownReader(std::string_view text) : text_(text) {}

  void enter(MD_BLOCKTYPE type, void* detail) {
    switch (type) {
      case MD_BLOCK_QUOTE:
        ++quotes_;
        break;
      case MD_BLOCK_UL:
        lists_.emplace_back();
        break;
      case MD_BLOCK_OL:
        lists_.emplace_back(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start);
        break;
      case MD_BLOCK_LI:
        start_item(*static_cast<MD_BLOCK_LI_DETAIL*>(detail));
        break;
      case MD_BLOCK_H:
        start(PassageKind::heading).level = static_cast<MD_BLOCK_H_DETAIL*>(detail)->level;
        break;
      case MD_BLOCK_CODE:
        start_code(static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang);
        break;
      case MD_BLOCK_TABLE:
        start(PassageKind::table);
        break;
      case MD_BLOCK_TR:
        passages_.back().rows.emplace_back();
        break;
      case MD_BLOCK_TH:
      case MD_BLOCK_TD:
        passages_.back().rows.back().emplace_back();
        break;
      default:
        break;
    }
  }

  void leave(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_QUOTE) {
      --quotes_;
    } else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
      lists_.pop_back();
    }
    open_ = type >= MD_BLOCK_THEAD && type <= MD_BLOCK_TD;
  }

  void style(MD_SPANTYPE type, void* detail, bool on) {
    if (type == MD_SPAN_CODE) {
      style_.code = on;
    } else if (type == MD_SPAN_STRONG) {
      style_.strong = on;
    } else if (type == MD_SPAN_EM) {
      style_.emphasis = on;
    } else if (type == MD_SPAN_A) {
      style_.link = on ? text_of(static_cast<MD_SPAN_A_DETAIL*>(detail)->href) : "";
    } else if (type == MD_SPAN_IMG && !image_) {
      image_ = place(text_of(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src)).value_or(last_);
    }
  }

  void add(MD_TEXTTYPE type, std::string_view text) {
    Passage& passage = open_ ? passages_.back() : start(PassageKind::paragraph);
    const std::optional<Span> span = place(text);
    last_ = span.value_or(last_);
    if (span && passage.span.empty()) {
      passage.span = *span;
    }
    if (passage.kind == PassageKind::code) {
      passage.code += text;
      if (span && !span->empty()) {
        passage.lines.push_back(*span);
      }
      return;
    }
    Phrases& phrases = passage.rows.empty() ? passage.phrases : passage.rows.back().back();
    phrases.emplace_back(style_).text = type == MD_TEXT_SOFTBR   ? " "
                                        : type == MD_TEXT_ENTITY ? decode_entity(text)
                                                                 : text;
  }

  std::vector<Passage> finish() && {
    if (image_) {
      throw CompileError(*image_,
                         "a lesson cannot hold an image: its pictures come from the device");
    }
    return std::move(passages_);
  }

 private:
  static std::string_view text_of(const MD_ATTRIBUTE& attribute) {
    return {attribute.text, attribute.size};
  }

  // md4c hands out pieces of the text itself, except for what it makes up, such as line breaks.
  std::optional<Span> place(std::string_view piece) const {
    const std::less<> before;
    if (before(piece.data(), text_.data()) || !before(piece.data(), text_.data() + text_.size())) {
      return std::nullopt;
    }
    const auto begin = static_cast<uint32_t>(piece.data() - text_.data());
    return Span{begin, begin + static_cast<uint32_t>(piece.size())};
  }

  Passage& start(PassageKind kind) {
    open_ = true;
    return passages_.emplace_back(Passage{.kind = kind,
                                          .span = {last_.end, last_.end},
                                          .level = static_cast<uint32_t>(lists_.size()),
                                          .quoted = quotes_ > 0});
  }

  void start_item(const MD_BLOCK_LI_DETAIL& detail) {
    Passage& item = start(PassageKind::item);
    std::optional<uint32_t>& number = lists_.back();
    item.marker = number ? std::to_string((*number)++) + "." : "•";
    if (detail.is_task != 0) {
      item.ticked = detail.task_mark != ' ';
      item.span = {detail.task_mark_offset - 1, detail.task_mark_offset + 2};
    }
  }

  void start_code(const MD_ATTRIBUTE& language) {
    Passage& code = start(PassageKind::code);
    code.language = text_of(language);
    code.span = place(text_of(language)).value_or(code.span);
  }

  std::string_view text_;
  std::vector<Passage> passages_;
  std::vector<std::optional<uint32_t>> lists_;  // The next number of each that is open.
  uint32_t quotes_ = 0;
  bool open_ = false;  // Whether text belongs to the last passage.
  Phrase style_;
  Span last_;
  std::optional<Span> image_;
};

MarkdownReader& reader_at(void* data) { return *static_cast<MarkdownReader*>(data); }

}  // namespace

std::vector<Passage> read_markdown(std::string_view text) {
  const MD_PARSER parser{
      .flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_TASKLISTS | MD_FLAG_COLLAPSEWHITESPACE,
      .enter_block =
          [](MD_BLOCKTYPE type, void* detail, void* data) {
            reader_at(data).enter(type, detail);
            return 0;
          },
      .leave_block =
          [](MD_BLOCKTYPE type, void* /*detail*/, void* data) {
            reader_at(data).leave(type);
            return 0;
          },
      .enter_span =
          [](MD_SPANTYPE type, void* detail, void* data) {
            reader_at(data).style(type, detail, true);
            return 0;
          },
      .leave_span =
          [](MD_SPANTYPE type, void* detail, void* data) {
            reader_at(data).style(type, detail, false);
            return 0;
          },
      .text =
          [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* data) {
            reader_at(data).add(type, {piece, size});
            return 0;
          }};
  MarkdownReader reader(text);
  md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &reader);
  return std::move(reader).finish();
}

std::string plain_text(const Phrases& phrases) {
  std::string text;
  for (const Phrase& phrase : phrases) {
    text += phrase.code ? "`" + phrase.text + "`" : phrase.text;
  }
  return text;
}

}  // namespace shadestep::ui::lessons
