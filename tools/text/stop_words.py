"""Words that say nothing of what a text is about."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH = _words("""
    a an the this that these those some any such there here
    i me my mine myself we us our you your he him his she her it its they them their
    am is are was were be been being do does did doing have has had having
    can could will would shall should may might must
    what which who whom whose when where why how whether
    and or but if then than so as because while also just very too not no nor
    of to in on at by for from with into about
    s t d m ll re ve don doesn didn isn aren wasn
""")

KOREAN = _words("""
    하다 되다 있다 없다 같다 그렇다 이렇다 어떻다 어떠하다 그러다 대하다 관하다 의하다 위하다 인하다 따르다 말다
    것 거 수 등 때 데 바 뿐 중 줄 지 게 건 적 만 터 듯 채 쯤 때문 및 또는 안 못 잘 좀 더 또 다 왜 꼭
""")

# Questions are full of these and documents are not, so their rarity would make them look important.
ASKING = _words("""
    얼마 얼마나 무엇 뭐 언제 어디 누구 혹시 그냥 정말 진짜 너무 많이 아직 벌써 이제 지금 요즘 어제 오늘 이번 그대로 따로
    제 저 내 나 우리 정도 경우 가능 궁금 궁금하다 괜찮다 알다 모르다 싶다 보다 좋다 생기다 나다 해주다 알려주다
    말씀 질문 해당 어떻게 이렇게 그렇게 바로 그럼 그러면 그런데 근데 달다
    please tell explain get got need want happen happens much many still anything something ok okay
""")
