import { words } from "../core/language.js";

export default words({
  motto: ["Someone who remembers\nwhat you said.", "지나가듯 한 말도\n기억하는 사이."],
  welcomeBack: ["Welcome back", "다시 만나 반가워요"],
  signIn: ["Sign in", "로그인"],
  signUp: ["Create account", "가입하기"],
  signOut: ["Sign out", "로그아웃"],
  login: ["Login", "아이디"],
  password: ["Password", "비밀번호"],
  noAccount: ["New here? Create an account", "처음이라면 가입하기"],
  haveAccount: ["I have an account", "이미 계정이 있어요"],
  signUpClosed: [
    "Need an account? Ask whoever runs this server. If that’s you, open the link that “gieok up” printed.",
    "계정은 서버 운영자에게 요청해 주세요. 운영자라면 ‘gieok up’이 알려 준 링크를 열면 돼요.",
  ],
  staleLink: [
    "That sign-in link no longer works. Use your password, or ask an admin for a new link.",
    "더 이상 쓸 수 없는 로그인 링크예요. 비밀번호로 로그인하거나 관리자에게 새 링크를 요청해 주세요.",
  ],
  switchTitle: ["Switch accounts?", "계정을 바꿀까요?"],
  /** @type {Phrase<[string]>} */
  switchText: [
    (name) => `This link signs you in as someone else: ${name}. Whoever has the link can read what you write there.`,
    (name) => `다른 계정(${name})으로 로그인하는 링크예요. 링크를 가진 사람은 그 계정의 대화를 읽을 수 있어요.`,
  ],
  switch: ["Switch", "바꾸기"],
  welcome: ["What should we call you?", "뭐라고 불러 드릴까요?"],
  welcomeText: [
    "Welcome to Gieok. Characters will call you by this name, and you can change it any time.",
    "기억에 오신 걸 환영해요. 캐릭터들이 이 이름으로 불러 줄 거예요. 언제든 바꿀 수 있어요.",
  ],
  begin: ["Let’s begin", "시작하기"],

  nameHint: ["Characters call you this.", "캐릭터가 이 이름으로 불러요."],
  timeZone: ["Time zone", "시간대"],
  timeZoneHint: ["So that “tomorrow” means your tomorrow.", "‘내일’이 언제인지 이 시간대로 헤아려요."],
  /** @type {Phrase<[string]>} */
  signsInAs: [(login) => `You sign in as ${login}`, (login) => `아이디: ${login}`],
  noPassword: ["Set one to sign in on another device.", "설정해 두면 다른 기기에서도 로그인할 수 있어요."],
  change: ["Change", "변경"],
  set: ["Set", "설정"],
  setPassword: ["Set a password", "비밀번호 설정"],
  changePassword: ["Change password", "비밀번호 변경"],
  currentPassword: ["Current password", "현재 비밀번호"],
  newPassword: ["New password", "새 비밀번호"],
  passwordHint: ["At least 8 characters.", "8자 이상으로 정해 주세요."],
  defaults: ["Memory defaults", "기억 기본 설정"],
  defaultsText: ["For characters without settings of their own.", "따로 설정하지 않은 캐릭터에게 적용돼요."],

  personas: ["Personas", "페르소나"],
  noPersonas: [
    "A persona is who you are in a story. Without one, you’re just you.",
    "페르소나는 이야기 속의 나예요. 없으면 지금 이름 그대로 대화해요.",
  ],
  addPersona: ["New persona", "새 페르소나"],
  editPersona: ["Edit persona", "페르소나 수정"],
  deletePersona: ["Delete this persona?", "페르소나를 삭제할까요?"],
  aboutPersona: ["Who you are", "소개"],
  personaExample: ["A deckhand who gets seasick and hides it badly.", "뱃멀미를 하면서도 아닌 척하는 신입 선원."],
  usual: ["Default", "기본"],
  useByDefault: ["Use by default", "기본으로 쓰기"],
  stopUsing: ["Stop using by default", "기본에서 해제"],

  appearance: ["Appearance", "화면"],
  language: ["Language", "언어"],
  theme: ["Theme", "테마"],
  system: ["Auto", "자동"],
  light: ["Light", "밝게"],
  dark: ["Dark", "어둡게"],

  keys: ["API keys and sessions", "API 키와 로그인"],
  keysText: [
    "A key lets SillyTavern, RisuAI or any OpenAI client chat here, with memory.",
    "키가 있으면 SillyTavern, RisuAI 같은 OpenAI 호환 앱에서도 기억을 이어 갈 수 있어요.",
  ],
  noKeys: ["No keys yet.", "아직 키가 없어요."],
  newKey: ["New key", "새 키"],
  makeKey: ["Make key", "키 만들기"],
  keyMade: ["Your new key", "키를 만들었어요"],
  keyMadeText: [
    "Copy it now: it is shown only once. Anyone who has it can act as you.",
    "지금 한 번만 보여 드리니 꼭 복사해 두세요. 키를 가진 사람은 내 계정을 쓸 수 있어요.",
  ],
  key: ["Key", "키"],
  address: ["Base URL", "API 주소"],
  session: ["Signed-in device", "로그인한 기기"],
  firstKey: ["Sign-in link", "로그인 링크"],
  invitation: ["Invitation link", "초대 링크"],
  invitedText: [
    "Your invitation link lasts only a few days. Choose a login and a password to keep your account.",
    "초대 링크는 며칠만 쓸 수 있어요. 계정을 계속 쓰려면 아이디와 비밀번호를 정해 주세요.",
  ],
  endOldLink: ["End the first sign-in link", "처음 받은 로그인 링크 해지"],
  endOldLinkHint: [
    "Otherwise it opens this account for ever. Keep it only if a program uses its key.",
    "해지하지 않으면 그 링크로 언제든 들어올 수 있어요. 그 키를 쓰는 프로그램이 있을 때만 남겨 두세요.",
  ],
  /** @type {Phrase<[string]>} */
  endsOn: [(date) => `Until ${date}`, (date) => `${date}까지`],
  /** @type {Phrase<[string]>} */
  madeOn: [(date) => `Since ${date}`, (date) => `${date}부터`],
  revoke: ["Revoke", "해지"],
  /** @type {Phrase<[string]>} */
  revokeTitle: [(name) => `Revoke “${name}”?`, (name) => `‘${name}’ 해지`],
  passwordFirst: [
    "Set a password first, or you could not sign in again.",
    "다시 로그인할 수 있도록 비밀번호부터 설정해 주세요.",
  ],
  revokeText: [
    "Whatever uses it is signed out at once, even this browser.",
    "이걸 쓰던 앱이나 기기는 바로 로그아웃돼요. 지금 이 브라우저도 마찬가지예요.",
  ],

  yourData: ["Your data", "내 데이터"],
  storage: ["Storage", "저장 공간"],
  /** @type {Phrase<[string, string]>} */
  storageOf: [(used, limit) => `${used} of ${limit} in use`, (used, limit) => `${limit} 중 ${used} 사용 중`],
  /** @type {Phrase<[string]>} */
  storageUsed: [(used) => `${used} in use`, (used) => `${used} 사용 중`],
  exportAll: ["Export my data", "내 데이터 내보내기"],
  exportAllText: [
    "Characters, chats, memories and gems, in one archive.",
    "캐릭터, 대화, 기억, 젬 내역을 파일 하나로 받아요.",
  ],
  download: ["Download", "받기"],
  erase: ["Delete my account", "계정 삭제"],
  eraseText: [
    "Your characters, chats and memories are erased for good, and your gems are lost.",
    "캐릭터와 대화, 기억이 영영 지워지고 남은 젬도 사라져요.",
  ],
  eraseForGood: ["Delete for good", "영구 삭제"],
  /** @type {Phrase<[string]>} */
  typeName: [(name) => `Type your name to confirm: ${name}`, (name) => `확인을 위해 이름을 입력해 주세요: ${name}`],
  nameDiffers: ["That isn’t your name as it stands here.", "이름이 일치하지 않아요."],
});
