import { number } from "../core/format.js";
import { words } from "../core/language.js";

export const audiences = words({
  all: ["For anyone", "누구나"],
  female_oriented: ["For her", "여성향"],
  male_oriented: ["For him", "남성향"],
});

export const fields = words({
  tagline: ["In one line", "한 줄 소개"],
  description: ["Description", "설명"],
  greeting: ["First message", "첫 인사"],
  alternate_greeting: ["Another first message", "다른 첫 인사"],
  personality: ["Personality", "성격"],
  speech_style: ["How they talk", "말투"],
  backstory: ["Backstory", "살아온 이야기"],
  motivation: ["What they want", "바라는 것"],
  flaw: ["Their flaw", "약점"],
  safety_rules: ["Lines they won’t cross", "지켜야 할 선"],
  traits: ["Traits", "특징"],
  nickname: ["Nickname, for {{char}}", "별명 ({{char}} 자리에 들어가요)"],
  scenario: ["Scenario", "상황 설정"],
  examples: ["Example dialogue, each opened by <START>", "예시 대화 (<START>로 시작)"],
  system_prompt: ["Instructions to the model", "모델에게 줄 지시"],
  character_note: ["Reminder before each message", "메시지 앞에 붙는 메모"],
  post_history_instructions: ["Reminder after each message", "메시지 뒤에 붙는 메모"],
});

export default words({
  whoToday: ["Who’s on your mind?", "오늘은 누구와 이야기할까요?"],
  search: ["Search characters", "캐릭터 검색"],
  show: ["Show", "보기"],
  everyone: ["All", "전체"],
  featured: ["Featured", "추천"],
  mine: ["Mine", "내 캐릭터"],
  private: ["Private", "비공개"],
  public: ["Public", "공개"],
  create: ["Create", "만들기"],
  nobody: ["Nobody here", "아직 아무도 없어요"],
  nobodyNamed: ["Try another word, or make them yourself.", "다른 말로 찾아보거나 직접 만들어 보세요."],
  nobodyYet: [
    "Make a character, or drop a card file on this page.",
    "캐릭터를 만들거나, 카드 파일을 이 화면에 끌어다 놓아 보세요.",
  ],

  about: ["About", "소개"],
  greeting: ["First message", "첫 인사"],
  definition: ["Definition", "캐릭터 설정"],
  yourChats: ["Your chats", "나눈 대화"],
  startChat: ["Start chatting", "대화 시작"],
  continueChat: ["Continue", "이어서 대화"],
  whichMemory: ["What do they remember?", "기억은 어떻게 할까요?"],
  keepMemory: ["Carry on", "이어 가기"],
  keepMemoryText: ["They remember everything so far.", "지금까지의 일을 모두 기억해요."],
  freshMemory: ["Meet for the first time", "처음 만나기"],
  freshMemoryText: [
    "A separate story. Your other chats keep their memory.",
    "별개의 이야기예요. 다른 대화의 기억은 그대로 남아요.",
  ],
  lorebook: ["Lorebook", "로어북"],
  /** @type {Phrase<[number]>} */
  lore: [(n) => `${number(n)} lore ${n === 1 ? "entry" : "entries"}`, (n) => `로어 ${number(n)}개`],
  importChat: ["Import a chat", "대화 가져오기"],
  importLorebook: ["Add a lorebook", "로어북 추가"],
  deleteLorebook: ["Delete the lorebook?", "로어북을 삭제할까요?"],
  /** @type {Phrase<[string]>} */
  exportAs: [(format) => `Export as ${format}`, (format) => `${format} 카드로 내보내기`],
  unpublish: ["Unpublish", "공개 중단"],
  unpublishText: [
    "Only its author will be able to chat with this character.",
    "만든 사람만 이 캐릭터와 대화할 수 있게 돼요.",
  ],
  deleteCharacter: ["Delete this character?", "캐릭터를 삭제할까요?"],
  deleteCharacterText: [
    "Others can still read their chats with it, but not go on. This can’t be undone.",
    "다른 사람은 나눈 대화를 읽을 수만 있게 되고, 되돌릴 수 없어요.",
  ],

  createCharacter: ["New character", "캐릭터 만들기"],
  editCharacter: ["Edit character", "캐릭터 수정"],
  choosePicture: ["Choose a picture", "사진 고르기"],
  removePicture: ["Remove", "지우기"],
  taglineExample: ["A lighthouse keeper, scared of the dark", "어둠을 무서워하는 등대지기"],
  descriptionHint: [
    "Who they are, and where you meet. {{user}} stands for whoever is chatting.",
    "어떤 인물이고 어디서 만나는지 적어 주세요. {{user}} 자리에는 대화하는 사람의 이름이 들어가요.",
  ],
  greetingHint: ["Put actions in *asterisks*.", "행동은 *별표* 안에 적어요."],
  addGreeting: ["Add another first message", "다른 첫 인사 추가"],
  depth: ["Personality and past", "성격과 배경"],
  direction: ["Scenario and instructions", "상황과 지시"],
  traitsHint: ["One to a line.", "한 줄에 하나씩 적어 주세요."],
  audience: ["Audience", "대상"],
  publish: ["Publish", "공개하기"],
  publishHint: [
    "Everyone on this server can chat with them. Your own chats stay private.",
    "이 서버의 누구나 대화할 수 있어요. 내 대화는 공개되지 않아요.",
  ],
  showDefinition: ["Show the definition", "설정 보여 주기"],
  showDefinitionHint: [
    "Once published, others can read the personality, scenario, instructions and lore, and export the card.",
    "공개한 뒤에는 다른 사람도 성격, 상황, 지시, 로어를 읽고 카드로 내보낼 수 있어요.",
  ],
});
