"""Words that ask something of a subject, and are none themselves. They tell a follow-up from a change of subject."""

import re
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What one asks of any cover. English words are stems.
ASPECTS = _words("""
    한도 보상한도 금액 가입금액 자기부담금 부담금 부담 자기 본인 본인부담금 공제 공제금액 수수료 비율 이자
    최대 최소 최고 횟수 회 번 기간 기한 시간 일 며칠 년 개 개당 하루 연간
    서류 구비서류 증빙 영수증 필요 준비 제출 청구 신청 접수 절차 방법 조건 요건 기준 대상 범위
    보상 보장 지급 적용 면책 제외 예외 사유 계산 근거 조항 내용 요약 정리 설명 자세 전체 전부 뜻 의미 정의 차이
    limit maximum minimum amount excess deduct fee rate period deadlin long document paper claim procedur condit
    cover exclus except summar summaris explain detail more content mean
""")
# Circumstances of a case. They turn up in riders' names too, but to mention one is not to ask about that rider.
CIRCUMSTANCES = _words("도난 분실 파손 고장 음주 무면허 고의 해외 국내 theft stolen lost damag abroad")
# A follow-up that names one of a set asks the last question again with it, in place of the other.
CONTRASTS = [
    _words(line)
    for line in """
        통원 외래 입원
        도난 분실 파손 고장
        해외 국내
        상해 질병
        대인 대물
        급여 비급여
        사망 후유장해
        음주 무면허
        강아지 고양이
        출국 귀국
        theft stolen lost damag
        inpati outpati
    """.strip().splitlines()
]
# A rider may repeat another word for word for one narrow case, and an article may use a cover's words for one, as
# that on recovered goods does. Each pattern is for such a heading, and for the ways in which a question brings it up.
NARROW_CASES = [
    re.compile(pattern)
    for pattern in r"""
        자전거|따릉이|사이클|라이딩
        이륜|오토바이|바이크|스쿠터|킥보드|원동기
        골프|홀인원|알바트로스|라운딩
        스키|스노우?보드
        마라톤|달리기|러닝
        주말|휴일|[금토일]요일|연휴|명절
        고속도로|휴게소|톨게이트
        대중교통|버스|택시|지하철|전철|기차|열차|ktx
        중대법규|중과실|신호|중앙선|과속|횡단보도|보호구역|스쿨존|역주행
        자택|빈집|집[에을이안]
        잔존물|찾[았아으은]|회수|반납|버려도
        대리\s?청구|대리인|대신|의식
    """.split()  # noqa: SIM905
]


@lru_cache(maxsize=8_192)
def narrow_cases_in(text: str) -> frozenset[int]:
    """The places in NARROW_CASES of those that a heading or a question has."""
    return frozenset(number for number, case in enumerate(NARROW_CASES) if case.search(text))
